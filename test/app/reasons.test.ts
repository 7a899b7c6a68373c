import { test } from 'vitest'
import { sharedApp } from '../support/browser.ts'

const LIST = 'Id,Name,Address\n1,Walter Kemp,9 Quarry Road\n2,Walter Kemp Jr.,9 Quarry Road\n3,Walter Kemp,\n'

const openApp = sharedApp((app) => app.reconcile({ 'list.csv': LIST }))

test('a question whose pairs have different reasons gives each with its count', async (context) => {
  const { sees } = await openApp(context, 'review')
  await sees('In doubt for several reasons')
  await sees('may be a parent and child (2 pairs)')
  await sees('nothing else confirms it (1 pair)')
})
