import { helperSetUp } from '../../../platform/threads.ts'
import { createDetector } from '../../detect/detect.ts'
import { KnownValues } from '../../detect/known-values.ts'
import { Protector } from '../../replace/protector.ts'
import type { ProtectOptions } from '../../replace/settings.ts'
import { byColumns } from '../columns.ts'
import { LogReader } from '../log-lines.ts'
import { answer, type JobName, type JobOf, type Workplace } from './jobs.ts'

const options = helperSetUp<ProtectOptions>()
const detector = byColumns(createDetector(options.policy))
let known = new KnownValues()

const workplace: Workplace = {
  protector: new Protector(options, undefined, detector),
  log: new LogReader(detector),
  knownOf(shared) {
    if (known.learned !== shared.learned) known = KnownValues.from(shared)
    return known
  },
}

export default ({ name, job }: { name: JobName; job: JobOf<JobName> }): unknown => answer(workplace, name, job)
