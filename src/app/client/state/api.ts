import type { z } from 'zod'
import type { CALLS } from '../../calls/all.ts'
import type { Download } from '../../calls/call.ts'
import type { Failure } from '../../failure.ts'
import type { Tray } from '../../uploads.ts'

export type CallName = keyof typeof CALLS
export type CallInput<Name extends CallName> = z.input<(typeof CALLS)[Name]['schema']>
export type Output<Name extends CallName> = Awaited<ReturnType<(typeof CALLS)[Name]['answer']>>
export type DownloadName = { [Name in CallName]: Output<Name> extends Download ? Name : never }[CallName]

/** `offline`: the program has stopped. `expired`: it was started again, with a new token. */
export interface Problem extends Omit<Failure, 'code'> {
  code: Failure['code'] | 'offline' | 'expired'
}

class ProblemError extends Error {
  readonly problem: Problem

  constructor(problem: Problem) {
    super(problem.code)
    this.problem = problem
  }
}

export function problemOf(error: unknown): Problem {
  return error instanceof ProblemError ? error.problem : { code: 'unexpected', message: '' }
}

/** Browsers refuse more than 64 KiB of such requests at a time. */
const LONGEST_KEPT_ALIVE = 4000

async function post(path: string, body: BodyInit, headers: Record<string, string>): Promise<Response> {
  const authorization = `Bearer ${new URLSearchParams(location.search).get('token')}`
  // A choice that was made just before a reload must still arrive.
  const keepalive = ['keepDraft', 'keepForTab'].includes(path) && String(body).length < LONGEST_KEPT_ALIVE
  const response = await fetch(`/api/${path}`, {
    method: 'POST',
    body,
    keepalive,
    headers: { ...headers, authorization },
  }).catch(() => {
    throw new ProblemError({ code: 'offline', message: '' })
  })
  if (response.ok) return response
  throw new ProblemError(response.status === 401 ? { code: 'expired', message: '' } : await response.json())
}

function postJson(name: CallName, input: unknown): Promise<Response> {
  return post(name, JSON.stringify(input), { 'content-type': 'application/json' })
}

export async function ask<Name extends CallName>(name: Name, input: CallInput<Name>): Promise<Output<Name>> {
  return (await (await postJson(name, input)).json()) ?? undefined
}

export async function upload(tray: Tray, name: string, content: Blob): Promise<void> {
  await post(`upload/${tray}`, content, { 'x-file-name': encodeURIComponent(name) })
}

export async function askForFile<Name extends DownloadName>(name: Name, input: CallInput<Name>): Promise<File> {
  const response = await postJson(name, input)
  return new File([await response.blob()], decodeURIComponent(response.headers.get('x-file-name') ?? ''))
}

/** A browser may read the address well after the click, as when it asks where to save. */
const DOWNLOAD_LINK_LIFE_MS = 60_000

export function saveFile(file: File): void {
  const href = URL.createObjectURL(file)
  Object.assign(document.createElement('a'), { href, download: file.name }).click()
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_LINK_LIFE_MS)
}
