import { synonymMap } from '../../text/word-list.ts'
import { ENGLISH_STREET_TYPES } from './street-forms.ts'

export const STREET_TYPES = synonymMap(ENGLISH_STREET_TYPES.toLowerCase())

export const DIRECTIONS = synonymMap(`
  n north nth, s south sth, e east, w west, ne northeast, nw northwest, se southeast, sw southwest
`)

export const ORDINALS = synonymMap(`
  1st first, 2nd second, 3rd third, 4th fourth, 5th fifth, 6th sixth, 7th seventh, 8th eighth, 9th ninth, 10th tenth,
  11th eleventh, 12th twelfth, 13th thirteenth, 14th fourteenth, 15th fifteenth, 16th sixteenth, 17th seventeenth,
  18th eighteenth, 19th nineteenth, 20th twentieth
`)

/** States, provinces and territories of the United States, Canada and Australia, without spaces. */
export const REGIONS = synonymMap(`
  al alabama ala, ak alaska, az arizona ariz, ar arkansas ark, ca california calif, co colorado colo, ct connecticut conn, de delaware,
  dc districtofcolumbia, fl florida fla, ga georgia, hi hawaii, id idaho, il illinois ill, in indiana, ia iowa, ks kansas kan kans,
  ky kentucky, la louisiana, me maine, md maryland, ma massachusetts mass, mi michigan mich, mn minnesota minn,
  ms mississippi, mo missouri, mt montana mont, ne nebraska neb nebr, nv nevada nev, nh newhampshire, nj newjersey, nm newmexico, ny newyork,
  nc northcarolina, nd northdakota, oh ohio, ok oklahoma okla, or oregon ore oreg, pa pennsylvania penn penna, ri rhodeisland, sc southcarolina,
  sd southdakota, tn tennessee tenn, tx texas tex, ut utah, vt vermont, va virginia, wa washington wash westernaustralia,
  wv westvirginia wva, wi wisconsin wis wisc, wy wyoming wyo, pr puertorico, gu guam, vi virginislands, aa, ae, ap,
  ab alberta, bc britishcolumbia, mb manitoba, nb newbrunswick, nl newfoundland newfoundlandandlabrador, ns novascotia,
  nu nunavut, on ontario ont, pe princeedwardisland, qc quebec, sk saskatchewan sask, yt yukon,
  nt northernterritory northwestterritories, nsw newsouthwales, vic victoria, qld queensland, sa southaustralia,
  tas tasmania, act australiancapitalterritory
`)

/** By its name or code, with a capital. */
export const isState = (text: string): boolean =>
  /^[A-Z]/.test(text) && REGIONS.has(text.toLowerCase().replace(/[ .]/g, ''))
