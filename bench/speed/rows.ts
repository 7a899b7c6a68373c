import type { Row } from './row.ts'
import { flippedBits, killedCommands } from './rows/durability.ts'
import { largeFiles } from './rows/large-files.ts'
import { linkage } from './rows/linkage.ts'
import { fiveMillion, million } from './rows/million.ts'
import { names, privacyFilter } from './rows/names.ts'
import { patterns } from './rows/patterns.ts'
import { proxy } from './rows/proxy.ts'
import { size } from './rows/size.ts'
import { spark, sparkUnderStrain } from './rows/spark.ts'
import { startUp } from './rows/start-up.ts'

export const ROWS: readonly Row[] = [
  linkage,
  million,
  fiveMillion,
  spark,
  sparkUnderStrain,
  killedCommands,
  flippedBits,
  names,
  privacyFilter,
  patterns,
  largeFiles,
  proxy,
  startUp,
  size,
]
