#include "compile/names/styles.h"

// Each part is followed by a space. Any start goes with any middle and any end.
typedef struct {
    const char *starts, *middles, *ends;
} StyleParts;

static const StyleParts STYLES[STYLE_COUNT] = {
    [STYLE_ENGLISH] =
        {"Ald Ash Bar Beck Bex Bram Bran Brock Bur Cal Car Chad Clay Col Cran Crow Dar Dun El Fair "
         "Farn Fen Gar Glen Had Hal Har Haw Hay Hol Ken Kel Lang Lind Lud Mal Mar Mel Mor Nor Oak "
         "Pen Rad Red Rock Roth Rush Sal Sel Shel Stan Stow Tam Thorn Til Wal War Wen Whit Win Wy "
         "Yar ",
         "en er ing el an ow ",
         "borne bridge brook bury by combe cote croft dale den don fell field ford gate ham haven "
         "hithe holt hurst leigh ley low marsh mead mere moor stead stoke ton wade well wick wold "
         "wood worth "},
    [STYLE_NORSE] =
        {"Alf Arn Ask Aur Berg Bjar Bol Brat Dag Dram Eid Eld Fal Fjal Frey Gal Geir Grim Gud Haf "
         "Hal Hav Hel Hjal Hov Hval Ing Jar Jor Kal Kol Kval Lang Lod Mos Myr Nar Nes Od Orm Ran "
         "Rog Sand Sig Skag Skar Sol Stav Stein Sul Sval Tor Tron Ul Val Var Vin Yt ",
         "a e ar en ing ur ",
         "bakke berg borg bu by dal fell foss gard hamar haug havn heim holm hus land lund mark mo "
         "nes rud set skog stad strand sund tun vang vik voll "},
    [STYLE_SLAVIC] =
        {"Bel Bor Bran Brez Bud Chern Dobr Dol Drag Dub Gol Gor Grad Jar Jas Jel Kal Kam Klen Kol "
         "Kos Kras Krem Les Lip Lub Luk Mal Mir Mok Nov Olsh Or Ostr Pol Rad Rak Rud Sel Slav Smol "
         "Sos Star Stud Sut Tarn Top Treb Tur Vel Ver Vish Vol Vran Zab Zel Zor Zvon ",
         "an en in ol or om os ut ",
         "ana ania ava ec enka ensk eva evo ica ice ichi ik in ina insk ishte itsa ov ova ovec "
         "ovice ovka ovo ograd opol omir oslav yn "},
    [STYLE_LATIN] =
        {"Alb Alm Aqu Ard Arg Aur Bel Ben Bord Cal Camp Carr Cas Cast Cerv Clar Cord Corv Dor Est "
         "Fal Ferr Flor Font Gal Gran Lar Lav Lor Luc Mar Med Mir Mont Nav Nov Oliv Orv Pal Pav "
         "Port Rav Riv Ros Sal Sarr Sev Sol Tarr Tav Terr Tor Val Ver Vill Vit ",
         "am an ar el en er in ol ",
         "ada ago alba ana anto ara aro ella ello ena enna ente enza era ero esa eto ia iano ina "
         "ino ola ona one ora osa osso ura "},
    [STYLE_DESERT] =
        {"Ab Ad Akh Am Aq Ash Az Bad Bah Bas Dah Dar Dum Far Fez Ghad Ghar Hab Had Hud Har Haz Id "
         "Isk Jab Jal Jir Kaf Kar Khab Khal Mad Mah Mar Mas Muz Nab Naj Nas Qad Qar Qas Raf Ram "
         "Rash Sab Saf Sah Sham Sur Tab Tam Tar Yaz Zab Zaf Zar ",
         "ab ad al am ar az ir um ",
         "a abad ad af ah ain aj an ara as ash at awi az eh esh ib id if im ir ira iya oum ud un "
         "ur "
         "ut "},
    [STYLE_EASTERN] =
        {"Aka Ama Ao Asa Chi Fuji Furu Hana Hara Haya Hi Hoso Ichi Ina Ishi Iwa Kami Kana Kawa "
         "Kiri "
         "Kita Ko Kuma Kuro Matsu Mi Mina Mizu Mori Nari Naka Nishi No Oka Oni Saka Sawa Shira "
         "Sugi Taka Take Tama Tomi Toyo Tsuru Ume Waka Yama Yoko Yoshi Yu ",
         "ga ka mi na no ra shi to ",
         "bara be da gawa hama hara hashi ji kami kita kura machi mine miya mori moto mura no oka "
         "saki sato se shima shiro tani tate ura wa yama zawa "},
    [STYLE_ELVISH] =
        {"Ael Aer Al Ar Ath Bel Cael Cal Cel Cir Dael Eir El Er Eth Fael Fin Gal Gwen Hal Il Ith "
         "Lael Lar Lin Lir Lor Lyr Mael Mel Mir Myr Naer Nim Nyl Or Quel Rhov Ril Sael Ser Sil Syl "
         "Tael Tar Thal Tir Ul Vael Val Vir Yl ",
         "al an ar av el en er il ith or ",
         "adel aine alas amar andil anor ara ath avel eira elle emar endir eth iane ias iel ien "
         "ion "
         "ira is ith olas ond ore oth uin une wen yn "},
};

// A part is as likely as any other, whatever its length.
static void add_part(Text *text, const char *parts, Dice *dice) {
    uint32_t count = 0;
    for (const char *at = parts; *at; at++) {
        count += *at == ' ';
    }
    for (uint32_t skip = dice_roll(dice, MAX(count, 1)); skip; parts++) {
        skip -= *parts == ' ';
    }
    text_add_slice(text, (Slice){parts, strcspn(parts, " ")});
}

const char *style_word(Arena *arena, NameStyle style, uint32_t middles, Dice *dice) {
    Text text = {.arena = arena};
    add_part(&text, STYLES[style].starts, dice);
    for (uint32_t i = 0; i < middles; i++) {
        add_part(&text, STYLES[style].middles, dice);
    }
    add_part(&text, STYLES[style].ends, dice);
    return text.bytes;
}

NameStyle style_at(const Frame *frame, int64_t seed, Point point) {
    // So many zones lie along the first canvas's longer side. A name may come from a fifth of a
    // zone away.
    enum { ZONES = 3, STEPS = 1000, STRAY = STEPS / 5 };
    const Fixed *origin = frame->origin;
    int64_t side = MAX(MAX(origin[2] - origin[0], origin[3] - origin[1]) / (ZONES * STEPS), 1);
    Dice dice = {.seed = hash_pixel(point.x, point.y, (uint64_t)seed)};
    int64_t zone[2];
    for (int axis = 0; axis < 2; axis++) {
        int64_t at =
            floor_div((int64_t)(axis ? point.y : point.x) * FIXED_ONE - origin[axis], side);
        at += dice_roll(&dice, STRAY);
        at -= dice_roll(&dice, STRAY);
        // The edge of the map is no reason for a few names of another style.
        int64_t last = (origin[axis + 2] - origin[axis]) / side - STRAY - 1;
        zone[axis] = MAX(MIN(at, last), 0) / STEPS;
    }
    return (NameStyle)((hash_number((uint64_t)seed, 0) % STYLE_COUNT +
                        (uint64_t)(zone[0] + ZONES * zone[1])) %
                       STYLE_COUNT);
}
