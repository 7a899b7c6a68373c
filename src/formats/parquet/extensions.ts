// An extension type is a name and a text of the writer's own, so it is inspected as a cell is before a copy declares it.
import { defineNotice } from '../../text/notice.ts'
import { partsOf, type Shape } from './shapes.ts'

/** These hold nothing that could be somebody's value. */
const STANDARD =
  /^(|arrow\.(json|uuid|bool8|opaque|(fixed|variable)_shape_tensor)|pandas\.(period|interval)|\{"freq": "\d{0,2}[A-Za-z]{1,3}(-[A-Z]{3})?"\})$/
/** Such as a pickle's bytes, or a run of base64. */
const CANNOT_BE_READ = /[^\P{Cc}\s]|\ufffd|[\w+/=]{40}/u

/** The parts of a column whose extension type may hold something personal, or no longer fits the parts within. */
export async function lostExtensions(
  column: Shape,
  { isAltered, isPersonal }: { isAltered(part: Shape): boolean; isPersonal(text: string): Promise<boolean> },
): Promise<Shape[]> {
  const lost: Shape[] = []
  for (const shape of partsOf(column)) {
    const { extension } = (shape.kind === 'leaf' ? shape.declared?.arrow : shape.arrow) ?? {}
    if (!extension) continue
    let isLost = shape.kind !== 'leaf' && partsOf(shape).some(isAltered)
    for (const [, text] of extension)
      if (!STANDARD.test(text) && (CANNOT_BE_READ.test(text) || (await isPersonal(text)))) isLost = true
    if (isLost) lost.push(shape)
  }
  return lost
}

export const extensionDropped = defineNotice<{ file: string; column: number }>(
  'parquet-extension-dropped',
  ({ file, column }) => ({
    en: `${file}: column ${column} keeps its values and loses its extension type, which no longer fits them or may hold personal data.`,
    es: `${file}: la columna ${column} conserva sus valores y pierde su tipo de extensión, que ya no les corresponde o puede contener datos personales.`,
  }),
)
