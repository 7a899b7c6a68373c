// How each language writes a street. Lists are parted by commas.

/**
 * Standard abbreviation first: USPS Publication 28, appendix C1, then Commonwealth types that it lacks. All count in
 * an address cell. In running text, a WORD counts in any letter case, a Word only with its capital, and a word never.
 */
export const ENGLISH_STREET_TYPES = `
  aly Alley allee ally, anx annex anex annx, arc arcade, AVE AVENUE av aven avenu avn avnue avenida avda, byu bayou bayoo,
  bch beach, bnd bend, blf bluff bluf bluffs blfs, btm bottom bot, BLVD BOULEVARD boul boulv bvd bd boulevarde,
  br branch brnch, brg bridge brdge, brk brook brooks brks, bg burg burgs, byp bypass bypa byps, cp camp cmp,
  cyn canyon canyn cnyn, cpe cape, cswy Causeway causwa, ctr center centre cen cent centr cnter cntr centers,
  CIR Circle circ circl crcl crcle Circles, clf cliff cliffs clfs, clb club, cmn common commons cmns, cor corner corners cors cnr,
  crse course, CT Court crt Courts cts, cv Cove coves, crk creek, Cres CRESCENT crsent crsnt cr cresc, crst crest,
  xing Crossing crssng, xrd crossroad crossroads, curv curve, dl dale, dm dam, dv divide div dvd, Dr DRIVE driv drv Drives,
  est estate Estates ests, expy Expressway exp expr express expw, ext extension extn extnsn, fls falls, fry ferry frry,
  fld field, flds Fields, flts flats, frd ford, frst forest forests, frg forge forg, frk fork, frks forks, ft fort frt,
  fwy Freeway freewy frway frwy, gdns Gardens garden gdn gardn grden grdn grdns, gtwy gateway gatewy gatway gtway,
  gln glen, grn Green, grv Grove grov gr gve, hbr harbor harbour harb harbr, hvn haven, hts Heights ht hgts,
  HWY HIGHWAY highwy hiway hiwy hway, hl Hill, hls hills, holw hollow hllw hollows, inlt inlet, is island islnd, iss islands,
  isle isles, jct junction jction jctn junctn, ky key, kys keys, knl knoll knol, knls knolls, lk lake, lks lakes,
  lndg landing lndng, LN LANE, lgt light, lf loaf, lck lock, lcks locks, ldg lodge ldge lodg, Loop loops, mall, mnr manor,
  mdws Meadows meadow mdw medows, Mews, ml mill, mls mills, msn mission missn, mtwy motorway, mt mount mnt,
  mtn mountain mntain mntn mtin, nck neck, orch orchard orchrd, oval ovl, opas overpass, Park prk pk parks,
  PKWY PARKWAY parkwy pkway pky parkways, pass, psge passage, Path paths, Pike pikes, pne pine, pnes pines, Pl Place plc,
  pln plain, plns plains, plz Plaza plza, pt point, pts points, prt port, pr prairie prr, radl radial rad, ramp,
  rnch ranch ranches, rpd rapid, rpds rapids, rst rest, rdg Ridge rdge, riv river rvr rivr, RD ROAD, rds Roads, rte route rt,
  Row, Run, shl shoal, shls shoals, shr shore, shrs shores, skwy skyway, spg spring spng sprng, spgs Springs spngs sprngs,
  spur spurs, Sq Square sqr sqre squ, sta station statn stn, stra stravenue strav, strm stream, ST STREET strt str strasse saint,
  smt summit sumit, Ter TERRACE terr tce, trwy throughway, trce trace, trak track trk, trfy trafficway, Trl Trail trails trls,
  tunl tunnel tunel, tpke Turnpike trnpk turnpk, upas underpass, un union, vly valley vally vlly, via viaduct vdct,
  vw View, vws views, vlg village vill villag villg vlge, vl ville, vis vista vist vst vsta, Walk walks wk, Way wy, wl well, wls wells,
  cct circuit crct, cl Close, pde Parade, esp esplanade, prom promenade, ch chase, qy Quay, Rise, gld glade, app approach,
  bwy Broadway bdwy, gra grange, rtt retreat, whf Wharf, yd yard, Bank
`

/** For running text only, and marked alike: the other plurals and words of appendix C1, then British ones. */
const FURTHER_TYPES = `
  Streets, Squares, extensions, fall, flat, fords, forges, glens, greens, groves, harbors, junctions, land, lights, manors,
  mountains, ports, ridges, rue, unions, valleys, villages, wall, ways,
  Avenues, Cottages, Crescents, Mansions, Terraces, Villas, acre, acres, brae, buildings, circus, copse, croft, dell, dene,
  down, downs, embankment, end, farm, fold, gate, heath, lanes, lawn, lawns, lea, market, mead, moor, paddock, paddocks,
  pastures, quadrant, quays, reach, side, spinney, strand, vale, wood, woods, wynd
`
const ALL_TYPES = `${ENGLISH_STREET_TYPES}, ${FURTHER_TYPES}`

const typesWritten = (form: RegExp): string => ALL_TYPES.match(form)?.join(', ') ?? ''

/** Where the kind of street comes after its name, as a word: "9 Kestrel Way". */
export const ENGLISH_STREETS = {
  sure: typesWritten(/[A-Z]{2,}/g).toLowerCase(),
  doubtful: typesWritten(/[A-Z][a-z]+/g),
  all: typesWritten(/[A-Za-z]+/g).toLowerCase(),
  units: 'apartment, apt, unit, suite, ste, flat, floor, fl, room, rm, building, bldg, lot, space, trailer',
}

/** Where it comes first: "calle Mayor 14", "12 rue des Lilas". */
export const LEADING_STREET_TYPES = {
  spanish:
    'calle, c/, c/., cl., avenida, avda., avda, av., av, callejón, passeig, paseo, pº, plaza, pza., carretera, ctra., ctra, camino, ronda, travesía, glorieta, urbanización, urb., carrera, calzada, carrer, pasaje, colonia, bulevar',
  french: 'rue, avenue, boulevard, bd, allée, impasse, chemin, quai, cours, route, place, résidence',
  portuguese: 'rua, r., travessa, alameda, praça, estrada, rodovia, largo',
  italian: 'via, viale, piazza, piazzale, corso, vicolo, strada',
  polish: 'ul., ulica, al., aleja',
  russian:
    'ул., улица, улице, улицу, проспект, проспекте, пр-т, пр., пер., переулок, переулке, бульвар, б-р, шоссе, наб., набережная, пл., площадь, мкр.',
}

/** Of those, the ones that are English words too. */
export const ALSO_ENGLISH =
  'via, place, route, avenue, boulevard, plaza, largo, r., al., av., av, cours, bd, alameda, cl.'

/** Small words inside such a name. */
export const STREET_PARTICLES =
  'de, del, la, las, los, el, des, du, le, les, da, das, do, dos, di, dei, della, delle, degli, y, e, van, der, den'

/** Where it ends the name, in one word or two: "Hauptstraße 14a", "Kerkstraat 5". */
export const STREET_ENDINGS = {
  german: 'straße, strasse, str., weg, gasse, platz, allee, ring, damm, ufer, chaussee, steig',
  dutch: 'straat, laan, plein, gracht, kade, singel, dijk, dreef, steeg',
}

/** Where it may follow the name as a word, in Russian: "Невский проспект, 28". */
export const TRAILING_RUSSIAN_TYPES =
  'улица, улице, ул., проспект, проспекте, пр-т, переулок, переулке, пер., бульвар, шоссе, набережная'

/** What follows a house number outside English: floors, doors, stairs and blocks. */
export const FOREIGN_UNITS = `piso, planta, puerta, pta., portal, escalera, esc., bloque, depto., dpto., depto, departamento, apto., apto, apartamento, ap.,
  bloco, casa, andar, sala, appartement, appt, appt., bâtiment, bât., étage, boîte, bte, lote, bus, stiege, interno, int., scala, piano, wohnung, whg., m., кв., квартира, корп., корпус, к., стр., оф., офис`

export const POST_BOXES =
  'PO Box, P.O. Box, P.O.Box, P O Box, Post Office Box, po box, apartado, apartado de correos, boîte postale, postfach, postbus, caixa postal, casella postale, а/я'
