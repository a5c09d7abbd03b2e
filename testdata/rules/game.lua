-- Conquest: realms tax their people, raise armies, and march over land and across straits. The
-- first to hold half of all owned land wins. It runs on any map:
--
--     mapc-play build/map.pack --rules game.lua
game.name("conquest", 1)

local SEASON = 100 -- ticks from one tax to the next
local STEP_TICKS = 30 -- of a usual step between two locations
local THINK_TICKS = 16 -- between an idle army's looks for a target
local SIGHT = 200 -- locations that it looks at
local ARMY_PRICE, ARMY_MEN, MOST_ARMIES = 100, 3000, 12
local GARRISON = 250 -- men that a location of the usual size costs to take
local SLOWNESS = { river = 2, strait = 3, coast = 4 } -- of a step, by its link

local world = game.globals { usual_people = "integer", over = "boolean" }
game.locations { owner = "realms", people = "integer share" }
local realms = game.pool("realms", 64, {
    name = "text", color = "int32", culture = "text", front = "location",
    gold = "integer", taxed = "integer", land = "int32", counted = "int32",
})
local armies = game.pool("armies", 1024, {
    realm = "realms", men = "int32", sails = "boolean",
    at = "location", next = "location", goal = "location", progress = "int32", stride = "int32",
})

---- What the map says. None of this changes, so it is worked out once.

local land, usual_distance = {}, 0
for location in map.all("location") do
    if location.kind == "land" then
        land[#land + 1] = location
        local _, _, distance = location:neighbors()()
        usual_distance = usual_distance + (distance or 1)
    end
end
usual_distance = math.max(1, usual_distance // math.max(1, #land))

local columns = map.columns("location")

-- The map's column "people" if it has one, and else a guess from the ground.
local function first_people(location)
    local people = location.pixels * (location.coastal and 20 or 10)
    if columns.people == "integer" or columns.people == "decimal" then
        people = location:data("people") or 0
    end
    return math.floor(math.max(0, math.min(people, 1e12)))
end

-- From the map's column "culture", if it has one, and as much of it as a text cell holds.
local function culture_of(location)
    return columns.culture == "text" and (location:data("culture") or ""):sub(1, 40) or ""
end

-- Goes outward over land and straits, nearest first, until `stop` says so or `most` are seen.
local function search(start, most, stop)
    local queue, seen = { start }, { [start] = true }
    for head = 1, most do
        local here = queue[head]
        if not here or stop(here) then
            return
        end
        for _, steps in ipairs { here:neighbors(), (here:straits()) } do
            for there, link in steps do
                if not seen[there] and link ~= "closed" and there.kind == "land" then
                    seen[there] = true
                    queue[#queue + 1] = there
                end
            end
        end
    end
end

---- Realms

local function is_players(realm)
    return realm ~= nil and realm.number == 1
end

local function raise_army(realm, at)
    if realm.gold >= ARMY_PRICE and at.owner == realm then
        local army = armies:spawn { realm = realm, at = at, men = ARMY_MEN }
        realm.gold = realm.gold - (army and ARMY_PRICE or 0)
    end
end

local function found_realm(capital, size)
    local realm = realms:spawn { name = capital.name or capital.key, front = capital }
    for third = 0, 2 do -- the hues step by the golden angle, so that any few are well apart
        local hue = (realm.number - 1) * 2.39996 - third * math.pi * 2 / 3
        realm.color = realm.color << 8 | math.floor(130 + 80 * math.cos(hue))
    end
    realm.culture = culture_of(capital)
    realm.gold = 2 * ARMY_PRICE
    search(capital, size, function(location)
        if not location.owner then
            location.owner = realm
            realm.land = realm.land + 1
        end
    end)
    raise_army(realm, capital)
end

game.start(function()
    local people = 0
    for _, location in ipairs(land) do
        location.people = first_people(location)
        people = people + location.people
    end
    world.usual_people = math.max(1, people // math.max(1, #land))
    local count = math.min(64, 3 + #land // 100, #land)
    for _ = 1, 20 * count do
        local capital = land[math.random(#land)]
        if not capital.owner and realms:count() < count then
            found_realm(capital, math.max(1, #land // (2 * count)))
        end
    end
    print("Right click: march     Shift + right click: sail     F2: raise an army     F1: help")
end)

-- Each tick visits its share of the land, so that no tick is slow.
game.system(function()
    for nth = game.tick() % SEASON + 1, #land, SEASON do
        local location = land[nth]
        local realm = location.owner
        if realm then
            local people = location.people
            location.people = math.min(people + people // 1000, 1 << 40)
            realm.taxed = realm.taxed + (culture_of(location) == realm.culture and people or people // 2)
            realm.counted = realm.counted + 1
            if not realm.front or realm.front.owner ~= realm then
                realm.front = location -- where its next army is raised
            end
        end
    end
    if game.tick() % SEASON == 0 then
        game.emit("season")
    end
end)

game.event("season", function()
    local raised = {}
    for army in armies:all() do
        raised[army.realm] = (raised[army.realm] or 0) + 1
    end
    for realm in realms:all() do
        realm.gold = realm.gold + 10 + realm.taxed // world.usual_people
        realm.land, realm.taxed, realm.counted = realm.counted, 0, 0
        if not is_players(realm) and (raised[realm] or 0) < MOST_ARMIES and realm.front then
            raise_army(realm, realm.front)
        end
    end
end)

game.event("season", function()
    local owned, leader = 0, nil
    for realm in realms:all() do
        owned = owned + realm.land
        leader = (leader and leader.land >= realm.land) and leader or realm
    end
    if leader and 2 * leader.land > owned and not world.over then
        world.over = true
        print(("%s holds %d of %d locations, and wins."):format(leader.name, leader.land, owned))
    end
end)

---- Armies

local function step_cost(_, _, link, distance)
    return distance * (SLOWNESS[link] or 1)
end

-- The way is asked anew at each location, so a march outlasts a change of map.
local function set_out(army)
    local way = map.path(army.at, army.goal, { sea = army.sails, cost = step_cost, least = 1 })
    if not way or #way < 2 then
        army.goal = nil
        return
    end
    local cost = step_cost(army.at, map.step(army.at, way[2]))
    army.next = way[2]
    army.stride = math.max(1, math.min(1000, 1000 * usual_distance // (cost * STEP_TICKS)))
end

-- One of the nearest locations that are not its realm's. With none in sight, the men go home.
local function choose_goal(army)
    local realm, at, choices = army.realm, army.at, math.random(4)
    search(at, SIGHT, function(location)
        if location.owner ~= realm and location ~= at then
            army.goal, choices = location, choices - 1
            return choices == 0
        end
    end)
    if not army.goal then
        army:despawn()
    end
end

local function march(army)
    if army.next then
        army.progress = army.progress + army.stride
        if army.progress >= 1000 then
            army.at, army.next, army.progress = army.next, nil, 0
            game.emit("arrival", army)
        end
    elseif army.goal then
        set_out(army)
    elseif (game.tick() + army.number) % THINK_TICKS == 0 and not is_players(army.realm) then
        choose_goal(army)
    end
end

game.system(function()
    for army in armies:all() do
        if not army.at then
            army:despawn() -- its location has gone from the map since the save
        elseif not world.over then
            march(army)
        end
    end
end)

-- The larger army wins, and loses half as many men as it beat.
game.event("arrival", function(army)
    local at = army.alive and army.at
    for other in armies:all() do
        if other.at == at and army.alive and other.realm ~= army.realm then
            local winner, loser = other, army
            if army.men > other.men then
                winner, loser = army, other
            end
            winner.men = winner.men - loser.men // 2
            loser:despawn()
        end
    end
end)

game.event("arrival", function(army)
    if not army.alive or army.at.kind ~= "land" or army.at.owner == army.realm then
        return
    end
    local at, realm = army.at, army.realm
    local garrison = math.floor(GARRISON * math.sqrt(at.people / world.usual_people))
    if army.men <= garrison then
        army:despawn()
        return
    end
    army.men = army.men - garrison
    at.owner, realm.front = realm, at
end)

---- The player

game.command("march", { "armies", "location", "boolean" }, function(army, goal, sails)
    if is_players(army.realm) then
        army.goal, army.sails = goal, sails or army.at ~= nil and army.at.kind ~= "land"
    end
end)

game.command("raise", { "location" }, function(location)
    if is_players(location.owner) then
        raise_army(location.owner, location)
    end
end)

game.command("rename", { "text" }, function(name)
    local realm = realms:get(1)
    if realm then
        realm.name = name
    end
end)

game.input(function(input)
    if input.button == "right" and input.selected and input.pointed then
        game.send("march", input.selected, input.pointed, input.shift)
    elseif input.key == "f2" and input.picked then
        game.send("raise", input.picked)
    elseif input.key == "f1" then
        print(("Pick land of yours and press F2: an army costs %d gold. Enter, then \"rename NAME\", "
            .. "names your realm."):format(ARMY_PRICE))
    end
end)

game.describe(function(location)
    local facts = { { "people", location.people } }
    if culture_of(location) ~= "" then
        facts[#facts + 1] = { "culture", culture_of(location) }
    end
    if location.owner then
        facts[#facts + 1] = { "owner's gold", location.owner.gold }
    end
    for there, link in location:straits() do
        facts[#facts + 1] = { link .. " to", there.name or there.key }
    end
    return facts
end)
