import { foldWords } from '../../text/fold.ts'
import { anyOf, type Restriction, restrictionsNamedBy } from './words.ts'

/*
 * A no in each known language, read by stems so that inflections and compounds hold. A clause refuses when it negates
 * an act of contact, unless it is a report or is about a time or someone else. Patterns are over `foldWords` text.
 */

type Kind = 'all' | Restriction

interface Language {
  not: string
  /** Makes a participle ("not contacted") or a thing ("no email") a refusal. */
  wish: string
  /** Contact of any kind, and advertising. */
  all: string
  phone: string
  write: string
  post: string
  /** Says that something failed or is missing. */
  report: string
  /** Needs no negation. */
  objects: string
  unsubscribed: string
  died: string
  others: string
  /** A time or a place. */
  limit: string
}

const LANGUAGES: Language[] = [
  {
    // The rest of English is read by its grammar, in `notes.ts`.
    not: '(no|stop|not want|nt want|not send|dont send|dont want|doesnt want)(?= ((any|more|further) )*(advert|marketing|promotion|writing to))',
    wish: 'want\\w*',
    all: 'advert(ising|isements?|s)(?! \\w+(?<!please))|(marketing|promotions)(?=$| please| material)',
    phone: 'calls',
    write: 'writing',
    post: 'mailings',
    report: 'has no|have no|experience|background',
    objects: 'object(s|ed|ion)? to (direct )?(marketing|advertising|processing)|marketing objection',
    unsubscribed: '(?<=^|^has |^s?he (has )?)unsubscribed(?=$| \\d)',
    died: '(?!)',
    others: 'husband|wife|mother|father',
    limit: 'before|after',
  },
  {
    not: 'no(?! de\\b)|nunca|jamas|sin|ningun[ao]?|dej\\w+ de|prohibido',
    wish: 'quier\\w+|dese\\w+|envi[ae]\\w*|mand[ae]\\w*|recibir|ser|acepta|autoriza',
    all: '(re)?contact(ar\\w*|[ae]n?|emos|ad[oa]s?|o)|comunica(r\\w*|ciones)|comuniquen|molest(ar\\w*|en?)|publicidad|propaganda|promociones',
    phone: 'llam(ar\\w*|en?|emos|ad[oa]s?)|telefonear\\w*',
    write: 'escrib(ir\\w*|an?|amos)',
    post: 'correspondencia|cartas|correo postal|envios',
    report:
      'pud\\w+|pued\\w+|podido|logr\\w+|consegu\\w+|contest\\w+|respond\\w+|respuesta|tiene|tenemos|hay|hubo|sabe|olvid\\w+|dud\\w+|posible|exito|devolvio|recibio|datos de',
    objects:
      '(opone|opuso|oposicion|rechaza)( \\w+){0,3} (publicidad|marketing|contact\\w+|tratamiento de)|^oposicion$',
    unsubscribed:
      '(dad[oa]|dio|dar\\w*|solicit\\w+( la)?|pid\\w+( la)?)( de)? baja(?! (medica|laboral|por))|desuscri\\w+|desinscrit[oa]s?|cancel\\w+ (la |su )?suscripcion',
    died: 'fallec(io|id[oa])|murio|difunt[oa]',
    others: 'madre|padre|espos[oa]|marido|mujer|hij[oa]|herman[oa]|abuel[oa]|pareja|ti[oa]|agresor|perro|gato',
    limit: 'antes|despues|por la (manana|tarde|noche)|al trabajo|todavia|aun',
  },
  {
    not: 'pas|jamais|aucune?|sans|ne(?= (\\w+ ){0,3}plus)|plus(?= de?\\b| etre)|(cess|arret)\\w+ de|stop(?= pub)',
    wish: 'souhait\\w+|veu[tx]|desire\\w*|envo[yi]\\w+|recevoir|etre',
    all: 'l?(re)?contact(e[rz]|ee?s?)|(?<=\\b(de|aucun) )contacts?|sollicit\\w+|demarch(age|e[rz])|derange[rz]|prospection|pubs?|publicites?',
    phone: '[ldm]?r?appel(e[rz]|ee?s?|s)|telephone[rz]',
    write: '[dm]?ecri(re|vez)',
    post: 'courriers?|d?envois?|publipostage',
    report: 'pu|peut|reussi|reponse|repond\\w*|n?oubli\\w+|n?hesit\\w+|sait|recu|ete|eu',
    objects:
      '(s?oppos\\w+(?= (a|aux?) )|refuse?(?= (tout|l[ae]|de?)))( \\w+){0,3} (demarchage|prospection|publicite|marketing|contact\\w*)|^opposition$',
    unsubscribed: 'desabonn\\w+|desinscri\\w+',
    died: 'decedee?',
    others: 'pere|mere|mari|femme|epou(x|se)|fils|fille|frere|soeur|conjointe?|chien|chat',
    limit: 'avant|apres|le (matin|soir)|au travail|encore',
  },
  {
    not: 'nicht|kein\\w{0,2}|keinerlei|nie(mals)?|ohne',
    wish: 'mocht\\w+|will|wunsch\\w+|\\w*senden|\\w*schicken|erhalten|darf|soll|werden',
    all: '\\w*kontakt(e|ier\\w+|aufnahmen?|versuche)?|\\w*werbung|werbe(?!kanal)\\w+|ansprache|ansprechen|belastigen',
    phone: '\\w*anruf(e|en)?|angerufen|telefonate|telefonieren',
    write: '(an)?(ge)?schr(ei|ie)ben|zuschriften',
    post: '(brief)?post(\\w*sendung\\w*|versand)?|briefe|zusendung\\w*|mailings?',
    report: 'konnten?|kann|erreich\\w+|vergessen|angegeben|bekannt|vorhanden|moglich|wurde|hatte|zogern',
    objects:
      '(werbe|kontakt)\\w*(sperre|verbot|widerspruch|stopp?|verweiger\\w+)|(werbung|kontakt\\w*)( \\w+)? (widersprochen|untersagt|verboten|abgelehnt)|widerspr\\w+( \\w+){0,2} (\\w*werbung|kontakt\\w*)|^widerspruch$',
    unsubscribed: 'abgemeldet|abbestellt|abmeldung|ausgetragen',
    died: '(ver|ge)storben|verstarb',
    others: 'vater|mutter|(ehe)?mann|ehefrau|(seine|ihre) frau|sohn|tochter|bruder|schwester|partner(in)?|hund|katze',
    limit: '(vor|nach) \\d+|abends|morgens|vormittags|arbeit|noch nicht',
  },
  {
    not: 'nao|nunca|jamais|sem|nenhuma?|par(ar|em?) de|proibido',
    wish: 'quer\\w*|desej\\w+|envi[ae]\\w*|mand[ae]\\w*|receber|ser|aceita|autoriza',
    all: '(re)?contac?t(a|ar\\w*|em?|ad[oa]s?|os?)|comunicacoes|incomod\\w+|perturb\\w+|publicidade|propagandas?|promocoes',
    phone: 'lig(ar|a|uem?|acoes)|telefon(ar|em|emas)|chamadas',
    write: 'escrev(er|am?)',
    post: 'correspondencias?|cartas|mala direta|correio(?! ele)',
    report:
      'consegu\\w+|pude\\w*|possivel|atende\\w*|respo\\w+|tem|temos|houve|sabe|esquec\\w+|hesit\\w+|sucesso|entrou|retornou|recebeu|foi|dados de',
    objects: '(opoe|opos|oposicao|recus\\w+)( \\w+){0,3} (publicidade|marketing|contac?t\\w+)|^oposicao$',
    unsubscribed: 'descadastr\\w+|cancel\\w+ (a )?(inscricao|subscricao|assinatura)|(inscricao|subscricao) cancelada',
    died: 'falec(eu|id[oa])|morreu',
    others: 'mae|pai|espos[oa]|marido|mulher|filh[oa]|irmao?|avo|ti[oa]|cachorro|gato',
    limit: 'antes|depois|de manha|a (tarde|noite)|no trabalho|ainda',
  },
  {
    not: 'non|mai|nessuna?|niente|senza|basta|smett\\w+ di|vietato',
    wish: 'vuol\\w*|voglio|desider\\w+|invi[ai]\\w*|manda\\w+|spedi\\w+|ricevere|essere',
    all: '(ri)?contatt\\w+|comunicazioni|disturba\\w+|pubblicit\\w+|promozioni',
    phone: '(ri)?chiam(ar\\w+|at\\w+)|telefona(r\\w+|te\\w*)',
    write: 'scriv(er\\w+|ete\\w*)',
    post: 'posta(?! elet)|lettere|corrispondenza',
    report: 'riusci\\w+|potuto|puo|possibile|rispo\\w+|ha|abbiamo|sa|dimentic\\w+|esit\\w+|stat[oa]',
    objects: '(oppone|oppost[oa]|opposizione|rifiut\\w+)( \\w+){0,3} (pubblicita|marketing|contatt\\w+)|^opposizione$',
    unsubscribed: 'disiscri\\w+|(annull|cancell)\\w+ l? ?iscrizione|iscrizione annullata',
    died: 'decedut[oa]|defunt[oa]|e mort[oa]',
    others: 'padre|madre|marito|moglie|figli[oa]|fratello|sorella|nonn[oa]|cane|gatto',
    limit: 'prima|dopo|(la|di) (mattina|sera)|al lavoro|ancora',
  },
  {
    not: 'niet|geen|nooit|zonder',
    wish: 'wil\\w*|wenst|\\w*sturen|ontvangen|mag|worden',
    all: '(ge)?contact(eren|eerd|opname)?|benader\\w+|lastigvallen|\\w*reclame\\w*',
    phone: '(op|na)?(bellen|gebeld)|telefoontjes',
    write: '(aan)?(schrijven|geschreven)',
    post: '(brief)?post(stukken|zending\\w*)?|brieven|mailings?',
    report: 'kon(den)?|kan|kunnen|gehoor|bereik\\w+|vergeten|vergeet|aarzel|bekend|gelukt|gehad|gekregen',
    objects: 'bezwaar( \\w+){0,3} (reclame|marketing|contact|benadering)|^bezwaar$|(contact|reclame)(stop|blokkade)',
    unsubscribed: 'uitgeschreven|afgemeld|afmelding',
    died: 'overleden|gestorven',
    others: 'vader|moeder|man|vrouw|echtgeno\\w+|zoon|dochter|broer|zus|partner|hond|kat',
    limit: '(voor|na) \\d+|avonds|ochtends|werk|nog niet',
  },
  {
    not: 'ne|bez|nikak\\w+|nelzya|nikogda|prekrat\\w+',
    wish: 'kho[ct]\\w+|zhela\\w+|\\w*s[y]lat|\\w*sylayte|otpravlya\\w+|poluchat',
    all: 'svyazyva(tsya|ytes)|kontaktirova\\w+|bespoko(it|yte)|reklam\\w+|rassyl\\w+',
    phone: '(pere|po)?zvon(it|ite|i|kov|ki)',
    write: 'pi(sat|shite|shi)',
    post: 'pis(ma|em)',
    report: 'udalos|smog\\w*|mozhet|otvecha\\w+|otvet\\w*|zabud\\w+|zabyt|umeet|poluchila?',
    objects: '(vozra[zh]+\\w+|otkaz\\w*|zapret\\w*|protiv)( \\w+){0,2} (reklam|rassyl|kontakt|svyaz|obshchen)\\w*',
    unsubscribed: 'otpis(al\\w+|k\\w+|an\\w*)',
    died: 'umer(la|shiy|shaya)?|skonchal\\w+',
    others: 'otets|mat|mama|papa|muzh\\w?|zhen[ae]|syn\\w?|doch\\w*|brat\\w?|sestr\\w',
    limit: '(do|posle) \\d+|utrom|vecherom|na rabotu',
  },
]

const PARTICIPLE = /(?<!^(ll|ch)am)ad[oa]s?$|((tt|am)at[oa]|ctee?s?|elee?s?|iert|eerd|derd|gebeld|gerufen|geschr\w+)$/
const ASKED =
  /\b(pid(e|io)|solicit[ao]|favor|demande|merci de|priere|bittet?|bat|gebeten|ped(e|iu)|chie(de|sto)|prega|vraagt|vroeg|gevraagd|verzoek\w*|(po)?pros(it|ila?|ba))\b/
const REPORTED_AFTER =
  /^ (desde|con|depuis|avec|seit|com|dal?|sinds|met|moglich|mogelijk|possibi?le|posible|possivel|bekannt|bekend|angegeben|vorhanden|gehabt|gehad|gekregen|kunnen krijgen)\b(?! (ell[ao]|el[ae]?|elle|lui|lei|ihr|ihm|haar|hem|est[ae]|nosotros|nous|ons|uns)\b)/
const BY_CHANNEL = /\b((por|par|per|via) (\w+ )?(tele|e ?mail|correo|courri|post|sms)\w*|telefonisch)\b/
const AND_MORE = /\b(ni|nem|ne|noch|oder|of|ou|o)\b(?<!^\w+)/
const EMAIL = /\b(e ?mails?|newsletters?|correos?(?! postal)|courriels?|boletin|boletim|nieuwsbrief)\b/
const ON_THE_WORD_OF = /\b(segun|selon|laut|segundo|secondo|volgens|po slovam)( \w+){1,2}/g
/** These follow what they negate. */
const UNWANTED =
  /^(.*) (unerwunscht|nicht (er|ge)wunscht|ongewenst|niet gewenst|no desead[oa]s?|non souhaitee?s?|non gradit[oaie]|nao desejad[oa]s?)$/

/** To unsubscribe is to leave an email list, unless it is from these. */
const ALL_CONTACT =
  /\b(tod[oa]s?|cualquier|qualquer|toute?s?|tous|all(e[mnrs]?)|samtliche\w*|jegliche\w*|tutt[eiao]|ogni|qualsiasi|vse\w*)( \w+){0,2} (comm?unica\w+|kommunikation\w*|[ck]onta[ckt]?t\w*|list[ae]\w*|lijsten|verteiler\w*|[ck]ana(l\w*|ux|is)|mitteilungen|berichten|rassyl\w+|soobshchen\w+)/
const EVERYTHING =
  /\b(de (todo|tout|tudo)|da tutto|ot vsego)(?=$| (\d|en|em|[aiy]|e[lt]?|le|il|por|par|per)\b)|\b(von allem|(van|voor) alles|uberall|overal|(baja|desinscription) (total|definitiv|complet)\w*)\b/
const TAKEN_OFF = /\b(baja|(cancel|elimin|retir|remov)\w+(?= d[aei] (tod|tou|tut|cual|qual|ogni)))\b/

const ONLY_ANOTHER = new RegExp(
  '^ ((zu[mr]?|mit|met|avec|con|com) (\\w+ )?famil\\w+|' +
    '((zu[mr]?|mit|met|con|com|ao?|al|o|il|l[ae]?|de[mnr]?|het|s[aou]n?|su[ao]|seu|ihre[mnr]?|seine[mnr]?|haar|zijn) ){0,2}' +
    `(${LANGUAGES.map(({ others }) => others).join('|')}|empleador|l?employeur|arbeitgeber|empregador|datore di lavoro|werkgever)|` +
    'le (matin|soir)|de manha|a (tarde|noite)|(la|di) (mattina|sera)|(s )?(avonds|ochtends)|abends|morgens)$',
)

/** Whether all that follows an act of contact is someone else or a time of day. Any further word may widen it again. */
export const isLimitedTo = (rest: string): boolean => ONLY_ANOTHER.test(rest)

type Patterns = Record<keyof Language, RegExp>
let compiled: Patterns[] | undefined

const patternsOf = (language: Language): Patterns =>
  Object.fromEntries(Object.entries(language).map(([name, words]) => [name, anyOf(words)])) as Patterns

function refusalsInClause(clause: string, language: Patterns, previous: string): Kind[] {
  const not = language.not.exec(clause)
  const isStated = (deed: RegExp): boolean => {
    const at = clause.search(deed)
    return at >= 0 && !(not && not.index < at)
  }
  const kinds: Kind[] = []
  if (isStated(language.died) && !language.others.test(`${previous} ${clause}`)) kinds.push('deceased')
  if (isStated(language.objects)) kinds.push('all')
  if (isStated(language.unsubscribed)) kinds.push('email')
  const leaves = kinds.includes('email') ? ALL_CONTACT.test(clause) || EVERYTHING.test(clause) : false
  if (leaves) kinds.push('all')
  if (!not) return kinds
  const lead = clause.slice(0, not.index).split(' ').slice(-4).join(' ')
  return [...kinds, ...negatedActs(lead, clause.slice(not.index).split(' ', 12).join(' '), language)]
}

/** `near` begins with the negation, and `lead` is the few words before it. */
function negatedActs(lead: string, near: string, language: Patterns): Kind[] {
  const isAsked = ASKED.test(lead)
  const isWished = isAsked || language.wish.test(lead + near)
  if (language.limit.test(lead.split(' ').slice(-2).join(' ') + near)) return []
  if (language.others.test(isWished ? near : lead.split(' ').slice(-2).join(' ') + near)) return []
  const negates = (act: RegExp): boolean => {
    const found = act.exec(near)
    if (!found) return false
    if (isLimitedTo(near.slice(found.index + found[0].length))) return false
    if (isAsked || language.wish.test(near.split(' ', 2).join(' '))) return true
    if (language.report.test(lead + near.slice(0, found.index))) return false
    if (REPORTED_AFTER.test(near.slice(found.index + found[0].length))) return false
    return isWished || !PARTICIPLE.test(found[0])
  }
  const kinds: Kind[] = []
  if (negates(language.all)) {
    const channels = BY_CHANNEL.test(near) && !AND_MORE.test(near) ? restrictionsNamedBy(near) : []
    kinds.push(...(channels.length > 0 ? channels : ['all' as const]))
  }
  if (negates(language.phone)) kinds.push('phone')
  if (negates(language.write)) kinds.push('post', 'email')
  if (negates(language.post)) kinds.push('post')
  if (isWished && negates(EMAIL)) kinds.push('email')
  return kinds
}

/* Chinese is read in its own script, since too many words sound alike. */
const HAN = /[\u4e00-\u9fff]/
const HAN_NOT =
  /勿|不要|不再|不用|不必|不得|不可|不想|不[愿願]|不希望|不同意|不接[收受]|不允[许許]|(?<![特性级級类類分区區])[别別]|禁止|停止|拒|[谢謝][绝絕]|反[对對]|免(?=打)|^不(?=[联聯])/
const HAN_OTHERS = /父|母|爸|[妈媽]|丈夫|妻|[儿兒]子|女[儿兒]|配偶|老[公婆伴]|前夫/
const HAN_ACTS: [RegExp, Kind][] = [
  [/[联聯][系繫络絡](?!人|方式|不)|打[扰擾]|[广廣]告|[营營推行][销銷]|推[广廣]/, 'all'],
  [/[电電][话話]|[致来來][电電]/, 'phone'],
  [/寄|[写寫]信|信件/, 'post'],
  [/[邮郵]件|[写寫]信/, 'email'],
  [/短信|[简簡][讯訊]/, 'sms'],
]

function refusalsInChinese(clause: string): Kind[] {
  if (HAN_OTHERS.test(clause)) return []
  if (/已故|去世|[过過]世|逝世|身故|病逝|死亡/.test(clause)) return ['deceased']
  if (/(?<![未没沒不有要])(退[订訂]|取消[订訂][阅閱])/.test(clause))
    return /所有|全部|一切/.test(clause) && !/[邮郵]件|短信/.test(clause) ? ['email', 'all'] : ['email']
  const at = clause.search(HAN_NOT)
  if (at < 0 || /忘|[点點][前后後]|晚上|早上|上班/.test(clause)) return []
  return HAN_ACTS.filter(([act]) => act.test(clause.slice(at, at + 14))).map(([, kind]) => kind)
}

const HAN_RELEASE =
  /研究(?![生所员員院室])|科研|[调調]研|[评評]估|(共享|分享|使用)[^，]{0,4}([数數][据據]|[资資][料讯訊]|信息)|([数數][据據]|[资資][料讯訊]|信息)[^，]{0,4}(共享|分享|使用)/
const HAN_STAYS_OUT = new RegExp(`${HAN_NOT.source}|不[参參][加与與]|不用[于於]|未同意|退出|撤回`)
const HAN_DENIED = /[未没沒不]有?(拒|反[对對]|退出|撤回)|忘/

/** Whether a Chinese text says no to research, an evaluation, or the sharing or use of data. */
export function refusesReleaseInChinese(text: string): boolean {
  if (!HAN.test(text)) return false
  return text.split(BETWEEN_CLAUSES).some((clause) => {
    if (!HAN_RELEASE.test(clause) || HAN_DENIED.test(clause)) return false
    return HAN_STAYS_OUT.test(clause) || /[：:]\s*[否不]\s*$/.test(clause)
  })
}

const BETWEEN_CLAUSES =
  /[,;|\n()[\]*!?，。；！？]|\s[-–—]+\s|[.:](?:\s|$)|\s(?:pero|mais(?= (?:il|elle))|aber|maar|porque|parce|weil|omdat|perché)\s/i

/** The refusals and deaths that a note, a code or a header states in any known language. */
export function refusalsByStems(text: string): Kind[] {
  compiled ??= LANGUAGES.map(patternsOf)
  const kinds: Kind[] = []
  let previous = ''
  for (const written of text.split(BETWEEN_CLAUSES)) {
    if (HAN.test(written)) kinds.push(...refusalsInChinese(written))
    const words = foldWords(written).replace(ON_THE_WORD_OF, '').trim()
    const clause = words.length > 80 ? words : negationFirst(words)
    for (const language of compiled) kinds.push(...refusalsInClause(clause, language, previous))
    if (isTakenOffEverything(clause, compiled)) kinds.push('all')
    previous = clause
  }
  return kinds
}

/** "Baja de todas las comunicaciones" has no verb of unsubscribing. */
function isTakenOffEverything(clause: string, languages: Patterns[]): boolean {
  const at = clause.search(TAKEN_OFF)
  if (at < 0 || languages.some(({ not }) => not.test(clause.slice(0, at)))) return false
  const rest = clause.slice(at)
  return ALL_CONTACT.test(rest) || (rest.startsWith('baja') && EVERYTHING.test(rest))
}

/** "Rufen Sie nicht an", "Bel mij niet" and "Werbung unerwünscht", in the order that the other clauses have. */
function negationFirst(words: string): string {
  return words
    .replace(UNWANTED, (_, act, how) => `${negationLike(how)} ${act}`)
    .replace(ORDER, (_, verb, not) => `${not} ${INFINITIVES[verb] ?? verb}`)
}

const ORDER =
  /\b(kontaktieren|rufen|schreiben|bel|benader|schrijf|contacteer)(?: (?:sie|mich|mir|ihn|ihm|ihr|uns|bitte|me|mij|haar|hem|ons))+ (nicht|nie|niet|nooit)\b/
const INFINITIVES: Record<string, string> = {
  rufen: 'anrufen',
  bel: 'bellen',
  benader: 'benaderen',
  schrijf: 'schrijven',
  contacteer: 'contacteren',
}

const negationLike = (unwanted: string): string =>
  /wunscht/.test(unwanted)
    ? 'nicht'
    : /wenst/.test(unwanted)
      ? 'niet'
      : /souhait/.test(unwanted)
        ? 'pas de'
        : unwanted.split(' ')[0]
