import { Command } from 'commander'
import type { ScanFind, ScanSummary } from '../../protect/files/scan-files.ts'
import { counted } from '../describe/words.ts'
import { addBackEndOptions, backEndsFromFlags, type ModelFlags } from '../model.ts'
import { examples, jsonOption } from '../options.ts'
import { hasReaderGone, print, warn } from '../output.ts'
import { addInputOptions, addPolicyOptions, type InputFlags, type PolicyFlags } from '../protecting/flags.ts'
import { drained, listCounts, pathsOrStandardInput, reporter } from '../protecting/streams.ts'

interface Flags extends PolicyFlags, InputFlags, ModelFlags {
  failOnFind?: boolean
  json?: boolean
}

interface Printer {
  find(findings: ScanFind[]): void
  finish(summary: ScanSummary): void
}

export function scanCommand(): Command {
  const command = new Command('scan')
    .description('list where personal data is, without showing it')
    .argument('[files...]', 'files, folders, or - for standard input')
    .option('--fail-on-find', 'exit with status 1 if anything is found')
  return addBackEndOptions(addInputOptions(addPolicyOptions(command)))
    .addOption(jsonOption())
    .addHelpText(
      'after',
      examples('kithwise scan notes/', 'kithwise scan . --exclude node_modules --types SECRET --fail-on-find'),
    )
    .action(run)
}

async function run(files: string[], flags: Flags): Promise<void> {
  const { readPolicy } = await import('../protecting/read-flags.ts')
  const { scanFiles } = await import('../../protect/files/scan-files.ts')
  const { warningsOfUnreadText } = await import('../../protect/detect/languages/notices.ts')
  const { format, exclude, failOnFind, json } = flags
  const printer = json ? jsonPrinter() : linePrinter
  const find = (findings: ScanFind[]): void => {
    // Set at once, so that the job also fails when a reader such as `head` closes the pipe.
    if (failOnFind) process.exitCode ||= 1
    printer.find(findings)
  }
  const options = {
    paths: pathsOrStandardInput(files, 'scan'),
    policy: await readPolicy(flags),
    model: await backEndsFromFlags(flags),
    format,
    exclude,
  }
  const summary = await scanFiles(options, { ...reporter, find, drained: drainedOrDone })
  for (const notice of warningsOfUnreadText(summary.counts, { isScan: true })) warn(notice)
  printer.finish(summary)
}

/** A scan writes no file, so it may end at any point. */
async function drainedOrDone(): Promise<void> {
  await drained()
  if (hasReaderGone()) process.exit()
}

const linePrinter: Printer = {
  find(findings) {
    const lines = findings.map(
      ({ file, place, type, detector, confidence }) =>
        `${file}: ${place}: ${type} (${detector}, ${confidence.toFixed(2)})`,
    )
    print(lines.join('\n'))
  },
  finish({ scanned, total, counts, refused }) {
    const found = total > 0 ? `${counted(total, 'value')}` : 'nothing'
    if (scanned > 0 || refused.length === 0) {
      print(`Found ${found} in ${counted(scanned, 'file')}${total > 0 ? `: ${listCounts(counts)}` : ''}.`)
    }
    if (scanned > 0 && refused.length > 0) print(`Could not inspect ${counted(refused.length, 'file')}.`)
  },
}

/** Writes the one object as the findings come, so that they need not all be held. */
function jsonPrinter(): Printer {
  const opening = '{"findings":['
  let isOpen = false
  return {
    find(findings) {
      process.stdout.write((isOpen ? ',' : opening) + JSON.stringify(findings).slice(1, -1))
      isOpen = true
    },
    finish(summary) {
      process.stdout.write(`${isOpen ? '' : opening}],${JSON.stringify(summary).slice(1)}\n`)
    },
  }
}
