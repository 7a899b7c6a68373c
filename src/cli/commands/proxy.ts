import { Command } from 'commander'
import { MODES } from '../../protect/detect/policy-check.ts'
import type { Exchange } from '../../protect/llm/options.ts'
import { UNINSPECTED_KINDS, type UninspectedKind } from '../../protect/llm/request/rules.ts'
import { addBackEndOptions, backEndsFromFlags, type ModelFlags } from '../model.ts'
import { collect, examples, jsonOption } from '../options.ts'
import { inform, warn } from '../output.ts'
import { addPolicyOptions, addReplacingOptions, maxBodyOption, type ReplacingFlags } from '../protecting/flags.ts'
import { hostOption, portOption, serveUntilStopped } from '../serving.ts'

interface Flags extends ReplacingFlags, ModelFlags {
  upstream: string
  host: string
  port: number
  allowUninspected?: string[]
  allowRoute?: string[]
  maxBody: number
  quiet?: boolean
  json?: boolean
}

export function proxyCommand(): Command {
  const command = new Command('proxy')
    .description('hide personal data from a language model, and restore its replies')
    .requiredOption('--upstream <url>', "the provider's address, such as https://api.openai.com")
    .addOption(portOption(8787))
    .addOption(hostOption())
    .option('--allow-uninspected <list>', `send these parts unprotected: ${UNINSPECTED_KINDS.join(', ')}`, collect)
    .option('--allow-route <route>', 'pass a route on unprotected, such as "GET /v1/files/*" (repeatable)', collect)
    .addOption(maxBodyOption())
    .option('--quiet', 'log no line for each request')
  const modes = MODES.filter((mode) => mode !== 'realistic')
  return addBackEndOptions(addPolicyOptions(addReplacingOptions(command, modes), 'llm'))
    .addOption(jsonOption())
    .addHelpText(
      'after',
      examples(
        'kithwise proxy --upstream https://api.openai.com',
        'kithwise proxy --upstream https://api.anthropic.com --key-file my.key',
      ),
    )
    .action(run)
}

async function run(flags: Flags): Promise<void> {
  const { readProtection } = await import('../protecting/read-flags.ts')
  const { startProxy } = await import('../../service/proxy.ts')
  const { warningsOfUnreadText } = await import('../../protect/detect/languages/notices.ts')
  const { upstream, host, port, allowUninspected = [], allowRoute, maxBody, quiet, json } = flags
  let hasWarned = false
  const onExchange = (exchange: Exchange): void => {
    if (!quiet) log(exchange)
    for (const notice of hasWarned ? [] : warningsOfUnreadText(exchange.replaced)) {
      hasWarned = true
      warn(notice)
    }
  }
  const server = await startProxy({
    ...(await readProtection(flags)),
    model: await backEndsFromFlags(flags),
    allowUninspected: allowUninspected.flatMap((list) => list.split(/\s*,\s*/)) as UninspectedKind[],
    allowRoutes: allowRoute,
    maxBodyBytes: maxBody * 2 ** 20,
    onExchange,
    upstream,
    host,
    port,
  })
  await serveUntilStopped(server, json)
}

function log({ unknownTokens, warnings: _, ...counts }: Exchange): void {
  inform(JSON.stringify({ time: new Date().toISOString(), ...counts, unknownTokens: unknownTokens.length }))
}
