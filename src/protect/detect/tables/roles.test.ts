import { expect, test } from 'vitest'
import { protect } from '../../../index.ts'

test("a person's role has one stand-in, which SQL takes as a name", () => {
  const { text } = protect(
    [
      "CREATE ROLE mkowalski LOGIN PASSWORD 'Birch_9tree';",
      'ALTER TABLE public.staff OWNER TO mkowalski;',
      'GRANT SELECT ON TABLE public.staff TO mkowalski;',
      'GRANT SELECT ON TABLE public.staff TO reporting;',
    ].join('\n'),
  )
  expect(text).toMatch(/^CREATE ROLE ([A-Z]\w+) LOGIN PASSWORD '<SECRET_1>';\n.* TO \1;\n.* TO \1;\n.* TO reporting;$/)
})
