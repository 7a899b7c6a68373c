import { expect, test } from 'vitest'
import { refusalsOfList } from './list-names.ts'

const NAMES = {
  deceased: `Passed Away|Died 2026|Deaths|RIP|R.I.P.|RIP list (final)|passed_away_2026|PassedAway|Members who have died|Donor deaths FY26|
    Hospice deaths|Died March 2026|Dead|Decd|Death notices|Recently passed away|†|Difuntos|Donantes difuntos|Décédés|Décès 2026|Verstorbene|
    Falecidos|Óbitos|Deceduti|Defunti|Overledenen|Умершие|已故名单|去世`,
  post: 'No mail|NOMAIL|Hospice no mail|no_mail_2026|Donors - no mail|No post|No letters|No mailings please|Keine Post|Pas de courrier|Geen post|Não enviar cartas',
  phone: 'No calls|No llamar|Ne pas appeler|Nicht anrufen|Niet bellen|Не звонить',
  email: 'No emails|No newsletter|Désabonnés',
  solicit: 'No appeals|No solicitation',
  '': `Memorial gifts|In memory donors|Mail list|Mailing list 2026|Death Cafe|Death Cafe attendees|Day of the Dead|Grateful Dead|Dead Sea trip|
    Dead leads|Death Valley hike|Rip Curl|Passed|Passed 2026|Passed DBS|Dec|Dec 2026|Late|Expired|Funeral 2026|Memorial service 2026|Spouse died|
    Husband passed away|Family deaths|Pets who died|No deaths|Births and deaths|Donors excluding deaths|Gifts for those who died|Misa de difuntos|
    Death benefits|Bereaved families|Widows|Living|DOD contractors|No email|No phone|No address|No mail address|No shows|No reply|No 2 mailing|
    Newsletter no 3|Non member mailings|Not mailed|Not called|Not contacted|Not yet emailed|Donors excluding no mail|Sin correo|Sheet1|2026|Donors|死亡保险|
    Stop Hunger appeal|Bus stop letters|Non profit mail|Never mailed|Post event|Drop off letters|Kick off calls|Stop Smoking calls|One Stop mailing|Off site mailing|Out of town mailing|Cancelled appeal|No Kid Hungry appeal|Never Alone calls|Calls not returned|Mail not delivered|Returned mail|Received no mail|Donors sent no letters|Cash withdrawals|Declined payments|Killed leads|Pet deaths|Relatives of those who died`,
}

test.each(Object.entries(NAMES))('names of lists that say "%s" of every row', (kinds, names) => {
  const read = names.split(/\|\s*/).map((name) => [name, refusalsOfList(name).join()])
  expect(read.filter(([, found]) => found !== kinds)).toEqual([])
})
