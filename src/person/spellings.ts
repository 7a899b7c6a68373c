import { synonymMap } from '../text/word-list.ts'
import { respell } from './names/phonetic.ts'

/** Letters that stand for one sound. Vowels are kept apart, since they alone tell Hasan from Husein and Tim from Tom. */
const SAME_SOUND: readonly [RegExp, string][] = [
  [/[^a-z]/g, ''],
  [/^mac(?=[^aeiouy]..|.{5})/, 'mc'],
  [/ph/g, 'f'],
  [/ch(?=[rl])|ck|q/g, 'k'],
  // Not at the start, where these tell Chen from Shen and Zara from Sara.
  [/t?sch|(?<=.)t?ch/g, 'sh'],
  [/c(?=[eiy])|(?<=.)z/g, 's'],
  [/c(?!h)/g, 'k'],
  [/x/g, 'ks'],
  [/([tkdgb])h/g, '$1'],
  [/dj/g, 'j'],
  [/w/g, 'v'],
  [/off$/, 'ov'],
  [/(?<=..)(ey|ie|ee|ij)$/, 'i'],
  [/y|ee/g, 'i'],
  // German and Nordic vowels spelled out. At the end of a word the "e" is a sound of its own: Zoe, Josue.
  [/([aou])e(?=[^aeiou].)/g, '$1'],
  [/o[ou]/g, 'u'],
  [/(?<=[aeiou])h$/, ''],
  [/(.)\1+/g, '$1'],
]

/** One name whose spellings differ by more than the rules above allow. */
export const SAME_NAME = synonymMap(`
  muhammad mohammed mohammad mohamed muhammed mouhamed mukhammad md mohd muhd, ahmad ahmed akhmed, mahmud mahmoud mahmood mehmood,
  yusuf youssef yousef yosef yusef yousif yousuf jusuf, husayn hussein hussain husein husain hossein hosein hossain,
  umar omar, uthman osman usman othman, usama osama, khalid khaled, walid waleed oualid, tariq tarek tareq,
  ibrahim ebrahim ibraheem, ismail ismael esmail, mustafa mostafa moustapha, sulayman suleiman sulaiman suleyman soliman,
  jamal gamal djamel jamel, nasir nasser naser, yasir yasser yaser, said saeed saied, qasim kassem qasem, adil adel,
  abdullah abdallah abdulla abdellah, abdulrahman abdurrahman abdelrahman abdirahman abderrahmane, abdulaziz abdelaziz,
  jamila gamila djamila jameela, aisha ayesha aicha aysha, fatima fatimah fatema fatma, khadija khadijah khadidja hadija, layla leila laila leyla,
  maryam mariam meryem, zaynab zainab zeinab zeynep, yasmin yasmine yasmeen, nur noor nour, sumaya somaya soumaya,
  aleksandr alexander alexandr aleksander oleksandr, aleksei alexei alexey aleksey oleksii oleksiy, sergei sergey serhii serhiy,
  dmitri dmitry dmitriy dmytro, yuri yuriy iurii juri jurij, yulia julia iuliia yuliya, evgeny yevgeny evgenii yevgeniy ievgenii,
  elena yelena olena, ekaterina yekaterina kateryna, olga olha, igor ihor, vladimir volodymyr, mikhail mykhailo,
  nikolai nikolay mykola, tatiana tatyana tetiana tetyana, natalia natalya nataliya, ludmila lyudmila liudmyla,
  pyotr petr piotr, fyodor fedor, andrei andrey andrii andriy, lakshmi laxmi, chaim haim hayim, yitzhak itzhak,
  katherine catherine kathryn katharine cathryn, stephen steven, geoffrey jeffrey jeffery, sean shawn shaun, john jon,
  ann anne, joann joanne, lynn lynne, alan allen allan, lawrence laurence, stuart stewart, graham graeme, neil neal,
  rachel rachael, rebecca rebekah, deborah debra, megan meghan meagan, michael micheal, anthony antony, teresa theresa,
  caitlin kaitlyn katelyn caitlyn, ashley ashleigh, hayley haley hailey, lindsay lindsey, brittany britney brittney,
  gillian jillian, isabel isabelle isobel, eleanor elinor, madeline madeleine madelyn, zachary zackary, nicholas nicolas,
  aidan aiden, connor conor conner, elliot elliott, derek derrick, frederick fredrick frederic, jacqueline jaqueline jacquelyn,
  kiera keira kira kyra, zach zack zac, braden brayden braiden braeden, caden kayden kaiden, jaden jayden jaiden, hayden haiden,
  alisha alesha aleesha aleisha, michaela mikayla makayla mckayla micaela, kayla kaila, kaylee kayleigh kaleigh, riley reilly ryleigh,
  abigail abigayle abbigale, jasmine jasmin jazmyn, jordan jordon, tyler tylor, dylan dillon, courtney cortney, lauren lauryn,
  damian damien, sebastian sebastien, jonathan jonathon,
  carol carole, marilyn marilynne, phoebe pheobe, sheila shelagh, siobhan shevaun, niamh neve, lachlan lochlan,
  ximena jimena, javier xavier, ian iain, zoe zoey, chloe khloe, jesenia yesenia
`)

function soundOut(name: string): string {
  return respell(name, SAME_SOUND)
}

let groupOfSound: Map<string, string> | undefined

/** Equal for two spellings of one name. Much finer than `phoneticKey`, so that siblings' names stay apart. */
export function spellingKey(name: string): string {
  groupOfSound ??= new Map([...SAME_NAME].map(([spelling, first]) => [soundOut(spelling), soundOut(first)]))
  const sound = soundOut(name)
  return groupOfSound.get(sound) ?? sound
}
