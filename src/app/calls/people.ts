import { z } from 'zod'
import { KithwiseError } from '../../error.ts'
import { FIELDS } from '../../person/fields.ts'
import { noClipping } from '../notices.ts'
import { call, count, Download, paged, reviewer, signed } from './call.ts'

const personId = z.string().max(40)

export const PEOPLE_CALLS = {
  search: call(paged.extend({ text: z.string().max(200), mergedOnly: z.boolean().optional() }), ({ review }, query) =>
    review.search(query),
  ),
  unreadable: call(paged.extend({ field: z.enum(FIELDS) }), ({ review }, query) => review.unreadable(query)),
  person: call(z.object({ id: personId, reviewer }), ({ review }, query) => review.person(query.id, query.reviewer)),
  split: call(signed.extend({ records: z.array(count).min(1) }), ({ review }, request) => review.split(request)),
  merge: call(signed.extend({ left: personId, right: personId }), ({ review }, request) => review.merge(request)),
  liftRefusal: call(signed.extend({ person: personId }), ({ review }, request) => review.liftRefusal(request)),
  forget: call(z.object({ person: personId }), async ({ review, releases }, { person }) => {
    await review.forget(person)
    for (const release of releases.values()) release.archive = undefined
  }),
  households: call(paged, ({ review }, query) => review.households(query)),
  clipping: call(z.object({ record: count, header: z.string() }), ({ review }, { record, header }) => {
    const image = review.image(record, header)
    if (!image) throw new KithwiseError('input', noClipping({}))
    return new Download('clipping.png', image)
  }),
}
