import { synonymMap } from '../../text/word-list.ts'

/** The usual Latin spelling first. The Arabic is without hamza and vowel marks, as `bare` leaves it. */
export const USUAL_SPELLINGS = synonymMap(`
  muhammad محمد, ahmad احمد, mahmud محمود, hamid حامد, ali علي, umar عمر, amr عمرو, amer عامر, ammar عمار, amir امير,
  hasan حسن, husayn حسين, yusuf يوسف, ibrahim ابراهيم, ismail اسماعيل, mustafa مصطفي, khalid خالد, walid وليد, tariq طارق,
  uthman عثمان, usama اسامه, sulayman سليمان, salman سلمان, salim سالم, said سعيد, saad سعد, samir سمير, samer سامر,
  sami سامي, karim كريم, jamal جمال, jamil جميل, kamal كمال, nasir ناصر, yasir ياسر, bilal بلال, hamza حمزه, adil عادل,
  faisal فيصل, rashid رشيد, qasim قاسم, salah صلاح, saleh صالح, majid ماجد, nabil نبيل, ayman ايمن, anas انس, adam ادم,
  musa موسي, isa عيسي, yahya يحيي, yunus يونس, reza رضا, mehdi مهدي, abdullah عبدالله, abdulrahman عبدالرحمن,
  abdulaziz عبدالعزيز, abdulkarim عبدالكريم, abu ابو, bin بن, bint بنت,
  fatima فاطمه, aisha عائشه, khadija خديجه, maryam مريم, zaynab زينب, zahra زهراء زهرا, layla ليلي, salma سلمي, sara ساره سارا,
  samira سميره, samar سمر, jamila جميله, amina امينه, amira اميره, amal امل, iman ايمان, asma اسماء, huda هدي, hana هناء,
  hanan حنان, nur نور, noura نوره نورا, muna مني, rania رانيا, rana رنا, reem ريم, dina دينا, lina لينا, nadia ناديه,
  yasmin ياسمين, sumaya سميه, hiba هبه, aya ايه
`)

const ARABIC_WORD = /[\u0621-\u06d3]+/g

/** Writers, and Persian keyboards, differ in these letters and marks. */
function bare(word: string): string {
  return word
    .replace(/[\u064b-\u0652\u0640]/g, '')
    .replace(/[أإآ]/g, 'ا')
    .replace(/[ىی]/g, 'ي')
    .replaceAll('ة', 'ه')
    .replaceAll('ک', 'ك')
}

/** Arabic script leaves out short vowels, which are all that tells Umar from Amer. Common names get theirs back. */
export function spellOutArabicNames(text: string): string {
  return text.replace(/عبد (?=ال)/g, 'عبد').replace(ARABIC_WORD, (word) => USUAL_SPELLINGS.get(bare(word)) ?? word)
}
