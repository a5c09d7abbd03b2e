// How each character is spelled in a slug.
//
// Frozen: ledgers depend on every entry, and on every absence. A letter with a mark is spelled as
// the letter without it, so that composed and decomposed text agree. Escapes stand for letters that
// an editor might normalize, or that cannot be seen.
#include "ledger/slug.h"

typedef struct {
    const char *spelling;
    const char *letters;
} Spelling;

typedef struct {
    uint32_t first, last;
} Range;

// clang-format off
static const Spelling SPELLINGS[] = {
    // Latin
    {"2", "Ƨƨƻ"}, {"5", "Ƽƽ"}, {"6", "Ƅƅ"},
    {"a", "ªÀÁÂÃÄÅàáâãäåĀāĂăĄąǍǎǞǟǠǡǺǻȀȁȂȃȦȧȺɐɑɒᴀᵃᶏᶐḀḁẚẠạẢảẤấẦầẨẩẪẫẬậẮắẰằẲẳẴẵẶặ\u212bⱥⱭⱯⱰ"},
    {"aa", "Ꜳꜳ"}, {"ae", "ÆæǢǣǼǽᴁᴂꞚꞛ"}, {"ao", "Ꜵꜵ"}, {"au", "Ꜷꜷ"}, {"av", "ꜸꜹꜺꜻ"}, {"ay", "Ꜽꜽ"},
    {"b", "ƀƁƂƃɃɓʙᴃᵬᶀḂḃḄḅḆḇꞖꞗꞴꞵ"},
    {"c", "ÇçĆćĈĉĊċČčƇƈȻȼɕʗᴄḈḉꜾꜿꞒꞓꞔꟄ"},
    {"ch", "Ꭓꭓ"},
    {"d", "ÐðĎďĐđƉƊƋƌƍȡɖɗᴅᴆᵈᵭᶁᶑḊḋḌḍḎḏḐḑḒḓẟꝹꝺꟇꟈ"},
    {"db", "ȸ"}, {"dz", "ǄǅǆǱǲǳʣʥ"}, {"dzh", "ʤ"},
    {"e", "ÈÉÊËèéêëĒēĔĕĖėĘęĚěƎƏƐǝȄȅȆȇȨȩɆɇɘəɚɛɜɝɞʚᴇᴈᵉᵊᶒᶓᶔᶕḔḕḖḗḘḙḚḛḜḝẸẹẺẻẼẽẾếỀềỂểỄễỆệⱸⱻꞫ"},
    {"f", "ƑƒɸᵮᶂḞḟꜰꝻꝼꞘꞙ"}, {"ff", "ﬀ"}, {"ffi", "ﬃ"}, {"ffl", "ﬄ"}, {"fi", "ﬁ"}, {"fl", "ﬂ"},
    {"g", "ĜĝĞğĠġĢģƓǤǥǦǧǴǵɠɡɢʛᵷᵹᶃḠḡꝽꝾꝿꞠꞡꞬꟐꟑ"},
    {"gh", "ƔƢƣɣˠ"},
    {"h", "ĤĥĦħȞȟɥɦɧʜʮʯʰḢḣḤḥḦḧḨḩḪḫẖⱧⱨⱵⱶꜦꜧꞍꞕꞪꟵꟶ"},
    {"hv", "ƕǶ"},
    {"i", "ÌÍÎÏìíîïĨĩĪīĬĭĮįİıƖƗǏǐȈȉȊȋɨɩɪᴉᵻᵼᶖḬḭḮḯỈỉỊịⁱꞮ"},
    {"ij", "Ĳĳ"}, {"j", "ĴĵǰȷɈɉɟʄʝʲᴊꞲ"},
    {"k", "ĶķƘƙǨǩʞᴋᶄḰḱḲḳḴḵ\u212aⱩⱪꝀꝁꝂꝃꝄꝅꞢꞣꞰ"},
    {"l", "ĹĺĻļĽľĿŀŁłƚȴȽɫɬɭʟˡᴌᶅḶḷḸḹḺḻḼḽⱠⱡⱢꝆꝇꝈꝉꞀꞁꞎꞭ"},
    {"lj", "Ǉǈǉ"}, {"ll", "Ỻỻ"}, {"lzh", "ɮ"}, {"m", "ƜɯɰɱᴍᴟᵐᵯᶆḾḿṀṁṂṃⱮꟺ"},
    {"n", "ÑñŃńŅņŇňŉƝƞǸǹȠȵɲɳɴᴎᵰᶇṄṅṆṇṈṉṊṋⁿꞐꞑꞤꞥ"},
    {"ng", "Ŋŋ"}, {"nj", "Ǌǋǌ"},
    {"o", "ºÒÓÔÕÖØòóôõöøŌōŎŏŐőƆƟƠơǑǒǪǫǬǭǾǿȌȍȎȏȪȫȬȭȮȯȰȱɔɤɵᴏᴐᴑᴒᴓᴖᴗᵒᶗṌṍṎṏṐṑṒṓỌọỎỏỐốỒồỔổỖỗỘộỚớỜờỞởỠỡỢ"
          "ợⱺꝊꝋꝌꝍꞶꞷꟀꟁ"},
    {"oe", "ŒœɶᴔꞜꞝ"}, {"oo", "Ꝏꝏ"}, {"ou", "Ȣȣᴕ"}, {"p", "ƤƥᴘᵱᵽᶈṔṕṖṗⱣꝐꝑꝒꝓꝔꝕ"}, {"q", "ĸɊɋʠꝖꝗꝘꝙꞯ"},
    {"qp", "ȹ"},
    {"r", "ŔŕŖŗŘřƦȐȑȒȓɌɍɹɺɻɼɽɾɿʀʁʳᴙᴚᵲᵳᶉṘṙṚṛṜṝṞṟⱤⱹꝚꝛꞂꞃꞦꞧ"},
    {"s", "ŚśŜŝŞşŠšſȘșȿʂˢᵴᶊṠṡṢṣṤṥṦṧṨṩẛẜẝⱾꜱꞄꞅꞨꞩꟅꟉꟊꟖꟗꟘꟙ"},
    {"sh", "Ʃƪʃʅʆᶋᶘ"}, {"ss", "ßẞ"}, {"st", "ﬅﬆ"},
    {"t", "ŢţŤťŦŧƫƬƭƮȚțȶȾʇʈᴛᵗᵵṪṫṬṭṮṯṰṱẗⱦꞆꞇꞱ"},
    {"tc", "ʨ"}, {"th", "ÞþᵺꝤꝥꝦꝧ"}, {"tl", "ƛ"}, {"ts", "ƾʦ"}, {"tsh", "ʧ"}, {"tz", "Ꜩꜩ"},
    {"u", "ÙÚÛÜùúûüŨũŪūŬŭŮůŰűŲųƯưƱǓǔǕǖǗǘǙǚǛǜȔȕȖȗɄʉʊᴜᴝᴞᵘᵾᵿᶙṲṳṴṵṶṷṸṹṺṻỤụỦủỨứỪừỬửỮữỰựꞸꞹ"},
    {"ue", "ᵫꞞꞟ"}, {"v", "ƲɅʋʌᴠᶌṼṽṾṿỼỽⱱⱴꝞꝟ"}, {"vy", "Ꝡꝡ"}, {"w", "ŴŵƿǷʍʷᴡẀẁẂẃẄẅẆẇẈẉẘⱲⱳꟂꟃ"},
    {"x", "ˣᶍẊẋẌẍ"},
    {"y", "ÝýÿŶŷŸƳƴȜȝȲȳɎɏʎʏʸẎẏẙỲỳỴỵỶỷỸỹỾỿ"},
    {"z", "ŹźŻżŽžƵƶȤȥɀʐʑᴢᵶᶎẐẑẒẓẔẕⱫⱬⱿꝢꝣꟆ"},
    {"zh", "ƷƸƹƺǮǯʒʓᴣᶚ"},

    // Greek, as it is spoken today
    {"a", "ΆΑάαἀἁἂἃἄἅἆἇἈἉἊἋἌἍἎἏὰ\u1f71ᾀᾁᾂᾃᾄᾅᾆᾇᾈᾉᾊᾋᾌᾍᾎᾏᾰᾱᾲᾳᾴᾶᾷᾸᾹᾺ\u1fbbᾼ"},
    {"ch", "Χχ"}, {"d", "Δδ"},
    {"e", "ΈΕέεϵἐἑἒἓἔἕἘἙἚἛἜἝὲ\u1f73Ὲ\u1fc9"},
    {"f", "Φφϕ"}, {"g", "Γγ"}, {"h", "Ͱͱ"},
    {"i", "ΉΊΐΗΙΪήίηιϊἠἡἢἣἤἥἦἧἨἩἪἫἬἭἮἯἰἱἲἳἴἵἶἷἸἹἺἻἼἽἾἿὴ\u1f75ὶ\u1f77ᾐᾑᾒᾓᾔᾕᾖᾗᾘᾙᾚᾛᾜᾝᾞᾟ\u1fbeῂῃῄῆῇῊ"
          "\u1fcbῌῐῑῒ\u1fd3ῖῗῘῙῚ\u1fdb"},
    {"j", "Ϳϳ"}, {"k", "Κκϰ"}, {"l", "Λλ"}, {"m", "µΜμ"}, {"n", "Νν"},
    {"o", "ΌΏΟΩοωόώὀὁὂὃὄὅὈὉὊὋὌὍὠὡὢὣὤὥὦὧὨὩὪὫὬὭὮὯὸ\u1f79ὼ\u1f7dᾠᾡᾢᾣᾤᾥᾦᾧᾨᾩᾪᾫᾬᾭᾮᾯῲῳῴῶῷῸ\u1ff9Ὼ\u1ffbῼ"
          "\u2126"},
    {"p", "Ππϖ"}, {"ps", "Ψψ"}, {"q", "ϘϙϞϟ"}, {"r", "ΡρϱῤῥῬ"}, {"s", "ΣςσϲϹϺϻ"}, {"sh", "Ϸϸ"},
    {"ss", "Ϡϡ"}, {"st", "Ϛϛ"}, {"t", "Ττ"}, {"th", "Θθϑϴ"}, {"v", "Ββϐ"}, {"w", "Ϝϝ"}, {"x", "Ξξ"},
    {"y", "ΎΥΫΰυϋύϒϓϔὐὑὒὓὔὕὖὗὙὛὝὟὺ\u1f7bῠῡῢ\u1fe3ῦῧῨῩῪ\u1feb"},
    {"z", "Ζζ"},

    // Cyrillic, one spelling for all its languages
    {"a", "АаѪѫӐӑӒӓӘәӚӛ"}, {"ae", "Ӕӕ"}, {"b", "Бб"}, {"c", "Ћћ"}, {"ch", "ЧчҼҽҾҿӋӌӴӵ"},
    {"d", "ДдԀԁ"}, {"dj", "Ђђ"}, {"dz", "ЅЏѕџӠӡ"}, {"e", "ЀЁЕЭеэѐёѢѣѦѧӖӗӬӭԐԑ"}, {"f", "ФфѲѳ"},
    {"g", "ЃГгѓҐґҒғҔҕӶӷӺӻ"}, {"h", "ҲҳҺһԦԧ"}, {"i", "ІЇЍИЙийіїѝѴѵѶѷҊҋӢӣӤӥ"}, {"j", "ЈјҶҷҸҹ"},
    {"k", "ЌКкќҜҝҞҟӃӄ"}, {"kh", "ХхӼӽӾӿ"}, {"ks", "Ѯѯ"}, {"l", "ЛлӅӆԒԓԠԡԮԯ"}, {"lj", "Љљ"},
    {"m", "МмӍӎ"}, {"n", "НнӉӊԢԣԨԩ"}, {"ng", "ҢңҤҥӇӈ"}, {"nj", "Њњ"}, {"o", "ОоѠѡѺѻѼѽѾѿӦӧӨөӪӫ"},
    {"p", "ПпҦҧԤԥ"}, {"ps", "Ѱѱ"}, {"q", "ҚқҠҡԚԛ"}, {"r", "РрҎҏ"}, {"s", "СсҪҫ"}, {"sh", "Шш"},
    {"shch", "Щщ"}, {"t", "ТтҬҭ"}, {"ts", "ЦцҴҵ"}, {"u", "ЎУуўѸѹҮүҰұӮӯӰӱӲӳꙊꙋ"}, {"v", "Вв"},
    {"w", "ҨҩԜԝ"}, {"y", "ЫыӸӹ"}, {"ya", "ЯяѬѭꙖꙗ"}, {"ye", "ЄєѤѥѨѩ"}, {"yu", "Юю"}, {"z", "ЗзҘҙӞӟ"},
    {"zh", "ЖжҖҗӁӂӜӝ"},

    // Numerals
    {"0", "⁰₀"}, {"1", "¹₁"}, {"2", "²₂"}, {"3", "³₃"}, {"4", "⁴₄"}, {"5", "⁵₅"}, {"6", "⁶₆"},
    {"7", "⁷₇"}, {"8", "⁸₈"}, {"9", "⁹₉"}, {"c", "Ⅽⅽ"}, {"d", "Ⅾⅾ"}, {"i", "Ⅰⅰ"}, {"ii", "Ⅱⅱ"},
    {"iii", "Ⅲⅲ"}, {"iv", "Ⅳⅳ"}, {"ix", "Ⅸⅸ"}, {"l", "Ⅼⅼ"}, {"m", "Ⅿⅿ"}, {"no", "№"}, {"v", "Ⅴⅴ"},
    {"vi", "Ⅵⅵ"}, {"vii", "Ⅶⅶ"}, {"viii", "Ⅷⅷ"}, {"x", "Ⅹⅹ"}, {"xi", "Ⅺⅺ"}, {"xii", "Ⅻⅻ"},

    // Apostrophes, the okina, ayn and hamza, glottal stops, clicks, and Cyrillic's silent signs
    {"", "´‘’‛′‵\u1fef\u1ffd\u0374΄᾽᾿῾῍῎῏῝῞῟ͺ" "ꞋꞌɁɂʔʕʖʡʢˤꜢꜣꜤꜥ" "ǀǁǂǃʘ" "ЪъЬьҌҍӀӏ"},
};
// clang-format on

static const Range SILENT[] = {
    {0x00ad, 0x00ad}, // soft hyphen
    {0x02b0, 0x036f}, // modifier letters and combining marks
    {0x0483, 0x0489}, // Cyrillic combining marks
    {0x061c, 0x061c}, // a mark of direction
    {0x1ab0, 0x1aff}, // combining marks
    {0x1dc0, 0x1dff}, // combining marks
    {0x200c, 0x200f}, // joiners and marks of direction
    {0x202a, 0x202e}, // marks of direction
    {0x2060, 0x206f}, // invisible formatting
    {0x20d0, 0x20ff}, // combining marks
    {0xa700, 0xa721}, // tone marks
    {0xa788, 0xa78a}, // tone marks
    {0xfe00, 0xfe0f}, // variation selectors
    {0xfe20, 0xfe2f}, // combining marks
    {0xfeff, 0xfeff}, // byte order mark
};

// Spaces, punctuation and signs. The two tables above come first.
static const Range BREAKS[] = {
    {0x0080, 0x00bb}, // Latin-1, short of the fractions
    {0x00bf, 0x00bf}, // ¿
    {0x00d7, 0x00d7}, // ×
    {0x00f7, 0x00f7}, // ÷
    {0x037e, 0x037e}, // Greek question mark
    {0x0385, 0x0385}, // Greek accent
    {0x0387, 0x0387}, // Greek semicolon
    {0x0589, 0x058a}, // Armenian full stop and hyphen
    {0x05be, 0x05be}, // Hebrew hyphen
    {0x060c, 0x060c}, // Arabic comma
    {0x061b, 0x061b}, // Arabic semicolon
    {0x061f, 0x061f}, // Arabic question mark
    {0x06d4, 0x06d4}, // Arabic full stop
    {0x0964, 0x0965}, // Indic full stops
    {0x1680, 0x1680}, // Ogham space
    {0x1fc0, 0x1fc1}, // Greek accents
    {0x1fed, 0x1fee}, // Greek accents
    {0x2000, 0x205f}, // spaces, dashes, quotes
    {0x20a0, 0x20cf}, // currencies
    {0x2122, 0x2122}, // ™
    {0x2190, 0x23ff}, // arrows and mathematics
    {0x2500, 0x2775}, // shapes and ornaments
    {0x2794, 0x27ff}, // arrows and brackets
    {0x2900, 0x2bff}, // arrows and mathematics
    {0x2e00, 0x2e7f}, // rare punctuation
    {0x3000, 0x3003}, // East Asian space and stops
    {0x3008, 0x3020}, // East Asian brackets
    {0x30fb, 0x30fb}, // Katakana middle dot
    {0xfe10, 0xfe1f}, // vertical punctuation
    {0xfe30, 0xfe6f}, // vertical and small punctuation
    {0xff5f, 0xff65}, // half-width punctuation
};

static bool among(uint32_t code_point, const Range *ranges, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (code_point >= ranges[i].first && code_point <= ranges[i].last) {
            return true;
        }
    }
    return false;
}

static Slice ascii_spelling(uint32_t code_point) {
    static const char PLAIN[] = "0123456789abcdefghijklmnopqrstuvwxyz";
    uint32_t lower = code_point | 0x20;
    if (code_point >= '0' && code_point <= '9') {
        return (Slice){&PLAIN[code_point - '0'], 1};
    }
    if (lower >= 'a' && lower <= 'z') {
        return (Slice){&PLAIN[10 + lower - 'a'], 1};
    }
    return slice_of(code_point == '\'' || code_point == '`' ? "" : "_");
}

Slice slug_spelling(uint32_t code_point, Slice encoded) {
    if (code_point < 0x80) {
        return ascii_spelling(code_point);
    }
    if (code_point >= 0xff01 && code_point <= 0xff5e) { // full-width ASCII
        return ascii_spelling(code_point - 0xff01 + '!');
    }
    if (code_point > 0xffff) {
        return (Slice){0};
    }
    // No UTF-8 sequence occurs inside another, so a plain search finds whole letters only.
    char letter[4] = {0};
    memcpy(letter, encoded.bytes, encoded.size);
    for (size_t i = 0; i < COUNT_OF(SPELLINGS); i++) {
        if (strstr(SPELLINGS[i].letters, letter)) {
            return slice_of(SPELLINGS[i].spelling);
        }
    }
    if (among(code_point, SILENT, COUNT_OF(SILENT))) {
        return slice_of("");
    }
    return among(code_point, BREAKS, COUNT_OF(BREAKS)) ? slice_of("_") : (Slice){0};
}
