import type { Command } from 'commander'
import { compareCommand } from './commands/compare.ts'
import { consentCommand } from './commands/consent.ts'
import { countsCommand } from './commands/counts.ts'
import { decideCommand } from './commands/decide.ts'
import { demoCommand } from './commands/demo.ts'
import { destroyCommand } from './commands/destroy.ts'
import { evalCommand } from './commands/eval.ts'
import { explainCommand } from './commands/explain.ts'
import { exportCommand } from './commands/export.ts'
import { findCommand } from './commands/find.ts'
import { forgetCommand } from './commands/forget.ts'
import { initCommand } from './commands/init.ts'
import { keygenCommand } from './commands/keygen.ts'
import { lookupCommand } from './commands/lookup.ts'
import { protectCommand } from './commands/protect.ts'
import { proxyCommand } from './commands/proxy.ts'
import { pullCommand } from './commands/pull.ts'
import { pushCommand } from './commands/push.ts'
import { reconcileCommand } from './commands/reconcile.ts'
import { restoreCommand } from './commands/restore.ts'
import { reviewCommand } from './commands/review.ts'
import { scanCommand } from './commands/scan.ts'
import { serveCommand } from './commands/serve.ts'
import { shareCommand } from './commands/share.ts'
import { sourcesCommand } from './commands/sources.ts'
import { sparkCommand } from './commands/spark.ts'
import { stampCommand } from './commands/stamp.ts'
import { todoCommand } from './commands/todo.ts'
import { verifyCommand } from './commands/verify.ts'

/** In the order that help lists them. Each loads its workflow only when it runs, so that the others start quickly. */
export const COMMANDS: readonly (() => Command)[] = [
  demoCommand,
  initCommand,
  reconcileCommand,
  reviewCommand,
  decideCommand,
  explainCommand,
  findCommand,
  sourcesCommand,
  consentCommand,
  exportCommand,
  pullCommand,
  pushCommand,
  countsCommand,
  compareCommand,
  todoCommand,
  verifyCommand,
  stampCommand,
  destroyCommand,
  forgetCommand,
  scanCommand,
  protectCommand,
  restoreCommand,
  keygenCommand,
  shareCommand,
  lookupCommand,
  proxyCommand,
  serveCommand,
  sparkCommand,
  evalCommand,
]
