import { helperSetUp, helpWithParts, type PartsRequest } from '../../platform/threads.ts'
import { type SharedCsv, splitFile } from './read-csv.ts'

export function codeColumns(request: PartsRequest): void {
  helpWithParts(request, () => (number) => splitFile(helperSetUp<SharedCsv>(), number).share)
}
