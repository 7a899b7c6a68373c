import type { CueWords } from './glossary.ts'

/** Of languages that have no glossary. */
export const OTHER_CUES: Record<string, Partial<CueWords>> = {
  polish: {
    born: 'urodzony, urodzona, urodzenia, urodziłem, urodziłam',
    password: 'hasło',
    is: 'to',
    courtesy: 'cześć, szanowny, szanowna, dziękuję, pozdrawiam',
  },
  turkish: { born: 'doğum, doğum tarihi', password: 'şifre, şifrem, şifresi', courtesy: 'merhaba, sayın, teşekkürler' },
  vietnamese: { born: 'sinh ngày, ngày sinh', password: 'mật khẩu', courtesy: 'chị, ông, bà, chào' },
  ukrainian: { born: 'народився, народилася, народження' },
  romanian: {
    born: 'născut, născută, nașterii',
    nationalId: 'cnp',
    courtesy: 'mulțumesc, mulţumesc, multumesc, mersi, bună',
  },
  swedish: { born: 'född, födelsedatum', password: 'lösenord' },
  arabic: { born: 'الميلاد, مواليد' },
}
