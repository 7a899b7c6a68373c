import { describe, expect, it } from 'vitest'
import { detect } from '../detect.ts'

const lines = (block: string) =>
  block
    .trim()
    .split('\n')
    .map((line) => line.trim().replaceAll('⏎', '\n'))

/** Every letter and digit in «…» must be hidden, and nothing in ‹…›. Gives the parts for which that fails. */
function faults(marked: string, policy?) {
  const text = marked.replace(/[«»‹›]/g, '')
  const found = detect(text, { policy })
  const isHidden = (at: number) => found.some(({ start, end }) => start <= at && at < end)
  const parts = [...marked.matchAll(/«[^»]*»|‹[^›]*›/g)]
  expect(parts.length).toBeGreaterThan(0)
  return parts
    .filter(({ 0: part, index }, count) =>
      [...part.slice(1, -1).matchAll(/[\p{L}\d]/gu)].some(
        (one) => isHidden(index - 2 * count + one.index) !== (part[0] === '«'),
      ),
    )
    .map(([part]) => part)
}

const holds = (title: string, block: string, policy?) =>
  describe(title, () => it.each(lines(block))('%s', (marked) => expect(faults(marked, policy)).toEqual([])))

holds(
  'what looks like an identifier is hidden',
  `
  She brought «HX4492017» and «8812004417» to the desk.
  They took «6011 2233 4455 6678» and later «6011223344556678».
  The old one was «77-102938-4», the new one «K081 2294 7710».
  Tribal enrollment no. «61244», order no. ‹61245›
  ask @«zuz.makes» about it
  Household: Amara Diallo, «04/17/1984», mother; Sekou Diallo («09/02/2011»)
  Dana Whitlock, F, «07-19-1993», was present.
  `,
)

holds(
  'unless it is shown to be harmless',
  `
  Order ‹88412007›, invoice ‹INV-20931›, tracking number ‹9400111899223344›.
  It cost $‹1234567› and took ‹4821193› ms, for ‹9812345› USD in ‹2019-2024›.
  See ‹CVE-2024-12345›, commit ‹a94f3c2e›, build ‹20250301› and ‹SHA256›.
  const mask = ‹4294901761›;
  @‹property›⏎def size(self):
  Signed by Dana Whitlock, ‹03/04/2025›
  Scores were ‹1, 2, 3, 4, 5, 6, 7› in ‹2019, 2020, 2021, 2022›.
  Count ‹one two three four five six seven›.
  Vaccine lot exp ‹03/2027›.
  `,
)

holds(
  'text is read as a person reads it',
  `
  Write to «Bartholomew Fitzger-⏎ald» at «bart.f@⏎example.com» or «bart.f @ example.com».
  Call «(312) 555⏎0175» or «312 - 555 - 0176».
  BEGIN:VCARD⏎EMAIL;TYPE=HOME:«perpetua.okonk⏎ wo@example.com»⏎END:VCARD
  It's «five oh three, five five five, oh one nine two».
  It's «Ana Ruiz-Price», number is «five oh three, five five five, oh one nine two».
  And the security code?⏎Caller: «4 0 7».
  Her birthday is «July twenty-third, nineteen seventy-nine».
  «3/9/1971» is my date of birth, and «Blue42sky» is my password.
  Speaker 1: Date of birth?⏎Speaker 2: «Six, twelve, eighty-five».
  It's «fourteen twenty-two Magnolia Avenue, apartment six».
  That's «M-A-B-U-Z-A».
  note: «${btoa('Write to ana@example.com')}», but ‹${btoa('this is not a secret')}›
  auth: «${btoa('maria:hunter22')}»
  api_secret: |⏎  «first-line»⏎  «second line»⏎port: ‹8080›
  https://«ana@corp.example:Zq81ppd»@git.example.com/x
  Mail «аnа.ruiz@exаmple.com» now
  `,
)

holds(
  'names are found by their place',
  `
  [3/8/25, 7:41:02 PM] «Mo»: u coming⏎[3/8/25, 7:41:30 PM] «Zuzka»: ya
  «Mark Rivers»: fine⏎‹Note›: none⏎«Mark Rivers»: bye
  <«nightowl_77»> hello⏎<«bex»> hi⏎<«nightowl_77»> ta
  ## «TEMPERANCE OKONJO»⏎t@example.com⏎## ‹Work History›
  Aunt: «Nyasha Mutsvairo». Seen by CNA «Precious» and her boyfriend "«Smoke»".
  Seen: «Nora Thimble» «6/14/1987»
  See you then.⏎Regards,⏎«Bo»
  Full legal name ...... «Temperance Ng»
  lol. «chidi» covers for «sven» or «tariq»
  Key (first_name, last_name)=(«Hope», «Long») already exists.
  `,
)

holds(
  'addresses keep no number',
  `
  She is at «1180 1/2 W. 59th Pl., Apt. 3R» or «88-12 Parsons Blvd #4C».
  He stays with a friend at «Lot 22, 1500 County Road 9», and uses Chrome ‹123.0.6312.87›.
  Send it to «PO Box 1912» or «RR 2 Box 19», postcode «BS6 7QT».
  It is a ‹5 minute drive›, ‹20 miles down the road›, sent ‹via Zoom 2› times.
  Vivo en «Avda. de la Constitución, 27, 4º izq.», «41004» «Sevilla».
  J'habite au «12 bis rue des Acacias», «69003» «Lyon».
  Ich wohne in der «Karl-Marx-Straße 112», «12043» «Berlin».
  Moro na «Av. Paulista, 1578, ap. 32», CEP «01310-200».
  Abito in «via Giuseppe Verdi 18».
  Ik woon op «Prinsengracht 263-2», «1016 GV» «Amsterdam».
  Живу по адресу: «ул. Ленина, д. 5, кв. 12».
  我住在«北京市朝阳区建国路88号2单元501室»。
  `,
)

holds(
  'cues work in each language, in one text',
  `
  Nací el «3 de enero de 1990». Mi clave es «Sol_2020x». El pedido ‹44712098› llegó el ‹5 de mayo de 2024›.
  Je suis née le «1er août 1975». Mon mot de passe est «Soleil75!». Commande ‹55120934›.
  Ich wurde am «4. März 1962» geboren. Das Kennwort lautet «Herbst#62». Kundennummer «448120».
  Nasci em «22 de março de 1983». A senha é «Flor1983». Sono nata il «7 luglio 1991».
  Geboren op «9 mei 1980». Mijn wachtwoord is «Fiets80!».
  Я родилась «12 апреля 1985» года. Паспорт «4510 123456». Муж, «03.02.1980» г.р.
  我出生于«1988年3月14日»，密码是«Abc12345»。他«1990年5月2日»出生。
  Mi número es «seis cinco cinco uno dos tres cuatro cinco seis».
  `,
)

holds(
  'logs and health records',
  String.raw`
  10.1.2.3 - «svetlana.k» [10/Oct/2025:13:55:36 -0700] "GET /?lat=«45.523064»&lon=«-122.676483» HTTP/1.1"
  <input value="«3/9/71»" name="dob"> {"value":"«swordfish»","name":"password"}
  level=info to=«+14155550188» ok
  Invalid password for «kito88» as SALES\«pmartens»
  {"birthDate":{"year":«1979»,"month":«6»,"day":«30»},"joined":{"year":‹2020›}}
  {"identifier":[{"value":"«A77120»","system":"urn:oid:1.2.36"}],"code":{"system":"http://loinc.org","code":"‹8867-4›"}}
  ORC|RE|||||||||||«1234»^«YOUNG»^«MARK»||^WPN^PH^^^«503»^«5550101»⏎OBX|1|XPN|1^‹Contact›||«LONG»^«HOPE»
  `,
)

holds('a card is hidden with its details', 'Visa ****«8841», expires «4/28», CVC «219», for $‹1200›', 'financial')

holds(
  'terms stay, and people who share their names do not',
  `
  Pt has ‹Addison›'s disease and ‹Osgood-Schlatter›. ‹Romberg› negative. ‹Hickman› line in.
  Meds: ‹Synthroid›, ‹Jardiance›, ‹Camila› and ‹Lipitor›.
  Mrs «Foley» has a cough.
  Patient seen. «Foley» called back, and wife «Allegra» takes 5 mg.
  «Camila» takes ‹Lipitor›.
  We moved from ‹Jenkins›, ‹Kafka› and ‹Cassandra›.
  «Cassandra» said that ‹Excel› crashed.
  She works at «Spotify».
  ‹Total›⏎‹Line 1›⏎‹Grand Total›
  `,
)

holds(
  'a model can read of itself and of the world',
  `
  You are ‹Claude Code›, made by ‹Anthropic›. Read ‹CLAUDE›.md and ~/.‹claude›/settings.json.
  You are powered by the model named ‹Claude Opus› 4.1, not ‹Gemini›.
  {"enum":["‹Germany›","‹France›","‹Jordan›","‹Chad›"]}
  Mr «Claude» and «Gemma» live in «Lyon», ‹France›.
  I met «Claude Dupont» and «Jordan» there.
  `,
  'llm',
)

it('finds dates in other languages when asked to', () => {
  const text = 'el 5 de mayo de 2024, le 1er août, am 4. März 2020, 12 апреля 1985, 2024年3月1日, but 3 out of 4'
  const dates = detect(text, { policy: { types: ['DATE'] } }).map(({ start, end }) => text.slice(start, end))
  expect(dates).toEqual(['5 de mayo de 2024', '1er août', '4. März 2020', '12 апреля 1985', '2024年3月1日'])
})

holds(
  'a word that is shaped like a password or a handle',
  `
  then type «Qu1nce&Fig» and wait
  we lost to «FrostyNewt2011» and «mossy_kid77» again
  It runs on ‹Windows11› with ‹bfloat16›, see ‹issue#1204› and ‹Figure12›.
  my steam name is «quillbadger»
  discord is ‹down› again
  cc [~«tvarga»]
  Signed off by «r.ferreira» today
  `,
)

holds(
  'an answer takes the meaning of its question',
  `
  Ana: whats the router pw⏎Ben: «plumcrumble»
  Ana: whats the router pw⏎Ben: ‹dunno›
  Clerk: And the first name?⏎Guest: «Brook»
  {"prompt":"Birth date","response":"«2011-02-09»"}
  {"q":"Start date","a":"‹2021-02-09›"}
  `,
)

holds(
  'what opens something',
  `
  The code for the back gate is «5082», and error code ‹5083› is harmless.
  Bike lock combo «12-40-07», and the lunch combo costs ‹1400› yen
  try «Walnut-Harbor-63» instead
  Her passport ends in «7316».
  IMAP_PASSWORD=«wxyz qrst mnop ijkl»⏎PORT=‹993›
  net user «tvarga» «Birch9tree» /add
  CREATE ROLE «mkowalski» LOGIN; CREATE ROLE ‹reporting› LOGIN;
  The shop alarm is «6204». Closed account «mkowalski» today.
  Backup codes: «4k2m-81xz», «9pq3-77ab»
  `,
)

holds(
  'what a header or a turn shows to be no name',
  `
  AGENT: ‹May I have› the surname?⏎CALLER: ‹It's› «Ruelas».
  ‹Jun›  2 08:00:01 db1 cron: start⏎‹Jun›  2 08:00:07 db1 cron: done⏎‹Jun›  2 08:01:12 db1 cron: start
  Q. Were you there?⏎A. ‹No›, Officer «Ruelas» was.
  id,surname,medication⏎1,«Ruelas»,‹Allegra›⏎2,«Varga»,‹Lasix›⏎3,«Lee»,‹Keppra›
  id,name,sku⏎1,‹Morgan Lamp›,‹LMP-204418›⏎2,‹Pine Shelf›,‹SHF-100931›
  id,given,family⏎1,«Hunter»,«Bridge»⏎2,«Amara»,«Diallo»
  `,
)

it('takes a given name under a weekday for whoever is on duty', () => {
  const types = (cell: string) => detect(cell, { field: 'Thursday' }).map(({ type }) => type)
  expect(['Patience', 'Closed', 'Training'].map(types)).toEqual([['PERSON'], [], []])
})

holds(
  'a plain word is a password where its sentence leaves room for nothing else',
  `The guest password is «pineapple».
  Network is Lobby, pw «marmalade»
  What's the password? It's «thunder».
  «daffodil» is my password
  I changed my password from «autumn» to «winter».
  login: «dokafor» / «buttercup»
  The password is ‹required›.
  ‹What› is the password?
  ‹Here› is the password.
  Reset your password to ‹something› new.
  login: ‹username› / ‹password›`,
)

holds(
  'short numbers, employers and lone words in other letters',
  `Filed under patient no. «2290» and case «60412».
  switch (code) { case ‹60412›: break }
  She was laid off from «Family Dollar» in the spring.
  my wife works at «subway» now
  He works at ‹night›, and I work for ‹money›.
  Cheers, «Νεφέλη»`,
)
