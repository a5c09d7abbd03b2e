// The functions of `math` that differ between C libraries or runs. These use only the operations
// that IEEE 754 fixes to the last bit, so the compiler must not fuse them.
#include "../checksum.h"
#include "program.h"

#include <math.h>

// Each is split in two, so that a whole multiple of the first part is exact.
#define LN2_HIGH 0.693147180369123816490
#define LN2_LOW 1.90821492927058770002e-10
#define QUARTER_TURN_HIGH 1.57079632673412561417
#define QUARTER_TURN_LOW 6.07710050650619224932e-11
#define QUARTER_TURN (QUARTER_TURN_HIGH + QUARTER_TURN_LOW)

enum { TERMS = 16 }; // of a series: past a double's precision, in the ranges that they get

static double steady_exp(double x) {
    if (!(fabs(x) < 750)) {
        return x < 0 ? 0 : x * HUGE_VAL;
    }
    double twos = floor(x / (LN2_HIGH + LN2_LOW) + 0.5);
    double rest = x - twos * LN2_HIGH - twos * LN2_LOW;
    double sum = 1;
    for (int n = TERMS; n > 0; n--) {
        sum = 1 + sum * rest / n;
    }
    return ldexp(sum, (int)twos);
}

// x + x^3 / 3 + x^5 / 5 and so on, with signs that alternate if `sign` is -1.
static double odd_series(double x, double sign) {
    double sum = 0;
    for (int n = TERMS; n >= 0; n--) {
        sum = 1.0 / (2 * n + 1) + sign * x * x * sum;
    }
    return x * sum;
}

static double steady_log(double x) {
    if (!(x > 0) || x == HUGE_VAL) {
        return x == 0 ? -HUGE_VAL : x > 0 ? x : (double)NAN;
    }
    int twos;
    double rest = frexp(x, &twos);
    if (rest < 0.7) {
        rest *= 2;
        twos--;
    }
    return twos * LN2_HIGH + (twos * LN2_LOW + 2 * odd_series((rest - 1) / (rest + 1), 1));
}

static double steady_pow(double base, double exponent) {
    if (exponent != floor(exponent) || fabs(exponent) > 1e18) {
        return exponent == 0.5 ? sqrt(base) : steady_exp(exponent * steady_log(base));
    }
    double result = 1;
    for (uint64_t bits = (uint64_t)fabs(exponent); bits; bits >>= 1) {
        result *= bits & 1 ? base : 1;
        base *= base;
    }
    return exponent < 0 ? 1 / result : result;
}

// The sine of x and so many quarter turns.
static double steady_sin(double x, int quarters) {
    if (!(fabs(x) < HUGE_VAL)) {
        return (double)NAN;
    }
    x = fabs(x) < 1e6 ? x : fmod(x, 4 * QUARTER_TURN);
    double turned = floor(x / QUARTER_TURN + 0.5);
    double rest = x - turned * QUARTER_TURN_HIGH - turned * QUARTER_TURN_LOW;
    unsigned quadrant = (unsigned)((int)turned + quarters) % 4;
    bool is_cosine = quadrant % 2;
    double sum = 1;
    for (int n = TERMS + !is_cosine; n > 1; n -= 2) {
        sum = 1 - sum * rest * rest / (n * (n - 1));
    }
    sum *= is_cosine ? 1 : rest;
    return quadrant < 2 ? sum : -sum;
}

static double steady_atan(double y, double x) {
    bool is_steep = fabs(y) > fabs(x);
    double slope = y == 0 ? 0 : fabs(x) == fabs(y) ? 1 : fabs(is_steep ? x / y : y / x);
    for (int i = 0; i < 2; i++) {
        slope /= 1 + sqrt(1 + slope * slope); // halves the angle
    }
    double angle = 4 * odd_series(slope, -1);
    angle = is_steep ? QUARTER_TURN - angle : angle;
    angle = x < 0 ? 2 * QUARTER_TURN - angle : angle;
    return y < 0 ? -angle : angle;
}

static int give(lua_State *L, double number) {
    mapc__lua_spend(L, TERMS);
    lua_pushnumber(L, number);
    return 1;
}

static int math_exp(lua_State *L) {
    return give(L, steady_exp(luaL_checknumber(L, 1)));
}

static int math_log(lua_State *L) {
    double x = luaL_checknumber(L, 1);
    if (lua_isnoneornil(L, 2)) {
        return give(L, steady_log(x));
    }
    double base = luaL_checknumber(L, 2);
    double ratio = steady_log(x) / steady_log(base);
    double whole = floor(ratio + 0.5);
    return give(L, steady_pow(base, whole) == x ? whole : ratio);
}

static int math_pow(lua_State *L) {
    double base = luaL_checknumber(L, 1);
    return give(L, steady_pow(base, luaL_checknumber(L, 2)));
}

static int math_sin(lua_State *L) {
    return give(L, steady_sin(luaL_checknumber(L, 1), 0));
}

static int math_cos(lua_State *L) {
    return give(L, steady_sin(luaL_checknumber(L, 1), 1));
}

static int math_tan(lua_State *L) {
    double x = luaL_checknumber(L, 1);
    return give(L, steady_sin(x, 0) / steady_sin(x, 1));
}

static int math_atan(lua_State *L) {
    double y = luaL_checknumber(L, 1);
    return give(L, steady_atan(y, luaL_optnumber(L, 2, 1)));
}

static int math_asin(lua_State *L) {
    double x = luaL_checknumber(L, 1);
    return give(L, steady_atan(x, sqrt((1 - x) * (1 + x))));
}

static int math_acos(lua_State *L) {
    double x = luaL_checknumber(L, 1);
    return give(L, steady_atan(sqrt((1 - x) * (1 + x)), x));
}

// A hash of the seed, the tick and the rolls in it so far, so that a save needs nothing more.
static uint64_t roll(ScriptProgram *program) {
    const uint64_t *seed = mapc_state_column(program->state, SEED_COLUMN);
    uint64_t words[] = {*seed, mapc_state_tick(program->state), program->rolls++};
    return XXH3_64bits(words, sizeof words);
}

static int math_random(lua_State *L) {
    ScriptProgram *program = mapc__lua_require(L, PHASES_OF_RULES, "math.random");
    int count = lua_gettop(L);
    if (count == 0) {
        lua_pushnumber(L, ldexp((double)(roll(program) >> 11), -53));
        return 1;
    }
    luaL_argcheck(L, count <= 2, 3, "it takes at most two numbers");
    lua_Integer least = count == 2 ? luaL_checkinteger(L, 1) : 1;
    lua_Integer most = luaL_checkinteger(L, count);
    luaL_argcheck(L, least <= most, count, "there is no number in that range");
    uint64_t span = (uint64_t)most - (uint64_t)least;
    uint64_t mask = span;
    for (int shift = 1; shift < 64; shift *= 2) {
        mask |= mask >> shift;
    }
    lua_Unsigned offset;
    do {
        offset = roll(program) & mask;
    } while (offset > span);
    lua_pushinteger(L, (lua_Integer)((lua_Unsigned)least + offset));
    return 1;
}

void mapc__lua_open_math(lua_State *L) {
    static const luaL_Reg FUNCTIONS[] = {
        {"exp", math_exp},   {"log", math_log},       {"pow", math_pow},   {"sin", math_sin},
        {"cos", math_cos},   {"tan", math_tan},       {"atan", math_atan}, {"asin", math_asin},
        {"acos", math_acos}, {"random", math_random}, {NULL, NULL}};
    add_to_library(L, "math", FUNCTIONS);
}
