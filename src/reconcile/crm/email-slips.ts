import { editDistance } from '../../text/distance.ts'

/** With the real providers that are one letter from another. */
const PROVIDERS =
  `gmail.com googlemail.com yahoo.com ymail.com mail.com email.com hotmail.com outlook.com live.com msn.com
  icloud.com aol.com protonmail.com comcast.net verizon.net sbcglobal.net att.net btinternet.com hotmail.co.uk
  yahoo.co.uk`.split(/\s+/)

/** A slip in the name, in the ending, or one in each. */
function isMistypedProvider(domain: string): boolean {
  const partsOf = (text: string): string[] => text.split(/\.(.*)/, 2)
  const [name, ending = ''] = partsOf(domain)
  const isNear = (provider: string): boolean => {
    const [itsName, itsEnding] = partsOf(provider)
    const hasTwoSlips = itsName.length > 4 && editDistance(name, itsName, 1) + editDistance(ending, itsEnding, 1) === 2
    return editDistance(domain, provider, 1) === 1 || (hasTwoSlips && name !== itsName && ending !== itsEnding)
  }
  return !PROVIDERS.includes(domain) && PROVIDERS.some(isNear)
}

/** Whether `offered` is likelier a typing slip than a new address for someone who has `held`. */
export function isEmailSlip(held: string, offered: string): boolean {
  const [[heldBox, heldDomain = ''], [box, domain = '']] = [held, offered].map((email) =>
    email.toLowerCase().split('@'),
  )
  if (isMistypedProvider(domain)) return true
  // The slip is the CRM's, and this mends it.
  if (isMistypedProvider(heldDomain)) return false
  return editDistance(heldBox, box, 1) <= 1 && editDistance(heldDomain, domain, 2) <= (heldBox === box ? 2 : 1)
}
