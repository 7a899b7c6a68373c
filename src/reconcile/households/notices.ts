import { defineNotice } from '../../text/notice.ts'

export const noHousehold = defineNotice<{ person: string }>('no-household', ({ person }) => ({
  en: `${person} is nobody in this workspace, and so has no household.`,
  es: `${person} no es nadie en este espacio de trabajo, así que no tiene hogar.`,
}))

export const incompleteAddresses = defineNotice<{ people: number }>('incomplete-addresses', ({ people }) => ({
  en: `People left out for want of an address: ${people}. A letter needs a street, and a city or a postcode.`,
  es: `Personas que quedan fuera por falta de dirección: ${people}. Una carta necesita una calle, y una ciudad o un código postal.`,
}))

export const badAddresses = defineNotice<{ people: number }>('bad-addresses', ({ people }) => ({
  en: `People left out because their address is marked as invalid, returned or former: ${people}.`,
  es: `Personas que quedan fuera porque su dirección está marcada como no válida, devuelta o anterior: ${people}.`,
}))

export const unreadRemarks = defineNotice<{ people: number; first: readonly string[] }>(
  'unread-remarks',
  ({ people, first }) => ({
    en: `People who get a letter though a remark beside their name or about their address was not understood: ${people}. Read it before you post, starting with ${first.join(', ')}.`,
    es: `Personas que reciben carta aunque no se entendió una anotación junto a su nombre o sobre su dirección: ${people}. Léala antes del envío, empezando por ${first.join(', ')}.`,
  }),
)

export const newerAddresses = defineNotice<{ people: number; first: readonly string[] }>(
  'newer-addresses',
  ({ people, first }) => ({
    en: `People who gave another address in the past year than the one on their letter: ${people}. Check whether they moved, starting with ${first.join(', ')}.`,
    es: `Personas que en el último año dieron una dirección distinta de la de su carta: ${people}. Compruebe si se mudaron, empezando por ${first.join(', ')}.`,
  }),
)
