-- Stirs into its state all that Lua, the C library or the processor could do differently.
game.name("frozen")
local world = game.globals { digest = "integer", said = "text" }
game.locations { visitor = "walkers", visits = "int32 add" }
local walkers = game.pool("walkers", 8, { at = "location", age = "byte", shy = "boolean" })

local function stir(...)
    for _, value in ipairs { ... } do
        local text = math.type(value) == "float" and ("%.17g %e %.3f"):format(value, value, value) .. value
        for _, code in utf8.codes(text or tostring(value)) do
            world.digest = world.digest * 1000003 + code
        end
    end
end

game.command("say", { "boolean", "byte", "int32", "integer", "location", "walkers", "text" }, function(...)
    stir(...)
    world.said = select(-1, ...)
end)

game.event("arrival", function(walker)
    walker.at.visitor, walker.at.visits = walker, walker.at.visits + 1
end)

game.system(function()
    local x = (math.random() - 0.5) * math.pow(10, math.random(-3, 2))
    stir(math.sin(x), math.cos(x), math.tan(x), math.atan(x, 0.3), math.asin(x % 1), math.acos(x % 1))
    stir(math.exp(x), math.log(x * x), math.pow(1.5, x), math.sqrt(x * x + 1), x // 0.7, math.fmod(x, 0.7))
    stir(tonumber(("%.25f"):format(x)), x * 1e300, tostring(0 / 0), 1 / 0, "a" < "B", "ı" < "z")
    local set, list = {}, {}
    for place in map.all("location") do
        set[place], set[place.key], list[#list + 1] = 1, place:data("tax") or 0, place
    end
    for key, value in pairs(set) do
        stir(key, value)
    end
    table.sort(list, function(a, b) return a.kind < b.kind end)
    stir(table.unpack(list))
end)

game.system(function()
    walkers:spawn { at = map.place("location", math.random(map.count("location"))) }
    for walker in walkers:all() do
        local goal = map.place("location", math.random(map.count("location")))
        local way = map.path(walker.at, goal, { sea = not walker.shy }) or {}
        walker.at, walker.age, walker.shy = way[2] or walker.at, walker.age + 1, math.random(2) == 1
        if walker.age > 9 and walker.number > 1 or walker.age == 255 then
            walker:despawn()
        else
            game.emit("arrival", walker)
        end
    end
end)
