import { hkdf } from '@noble/hashes/hkdf.js'
import { sha256 } from '@noble/hashes/sha2.js'
import { concatBytes, randomBytes, utf8ToBytes } from '@noble/hashes/utils.js'
import { loadCipher } from '#packages'
import { KithwiseError } from '../../error.ts'
import { checkedKey } from './key.ts'
import type { Respelling, Respellings } from './respellings.ts'
import { Vault } from './vault.ts'

// A sealed vault is the line `kithwise-vault 1`, a nonce, and JSON under XChaCha20-Poly1305, which also covers the line.

const VERSION = 1
const HEADER = /^kithwise-vault (\d{1,6})\n/
const NONCE_BYTES = 24

interface Contents {
  entries: [replacement: string, type: string, value: string | null][]
  exceptions: [string, string][]
  notes: [string, string][]
  /** Only from a session. */
  respellings?: [string, Respelling[]][]
}

export function sealVault(vault: Vault, key: Uint8Array): Uint8Array {
  const contents: Contents = {
    entries: Array.from(vault.entries, ([replacement, { type, value }]) => [replacement, type, value]),
    exceptions: [...vault.exceptions],
    notes: [...vault.notes],
    respellings: vault.respellings && [...vault.respellings.byPlace],
  }
  const header = utf8ToBytes(`kithwise-vault ${VERSION}\n`)
  const nonce = randomBytes(NONCE_BYTES)
  const sealed = loadCipher()(vaultKey(key), nonce, header).encrypt(utf8ToBytes(JSON.stringify(contents)))
  return concatBytes(header, nonce, sealed)
}

/** `label` names the vault in messages. A session gives it `respellings`. */
export function unsealVault(bytes: Uint8Array, key: Uint8Array, label: string, respellings?: Respellings): Vault {
  const header = HEADER.exec(String.fromCharCode(...bytes.subarray(0, 32)))
  if (!header) throw new KithwiseError('input', `${label} is not a Kithwise vault.`)
  if (Number(header[1]) > VERSION) {
    throw new KithwiseError(
      'input',
      `${label} has format version ${header[1]}; this Kithwise reads up to ${VERSION}.`,
      {
        hint: 'Update Kithwise.',
      },
    )
  }
  const contents = decrypt(bytes, header[0].length, vaultKey(key), label)
  const vault = new Vault(respellings)
  for (const [place, spellings] of contents.respellings ?? []) vault.respellings?.byPlace.set(place, spellings)
  for (const [replacement, type, value] of contents.entries) vault.add(replacement, type, value)
  for (const [mark, value] of contents.exceptions) vault.exceptions.set(mark, value)
  for (const [place, note] of contents.notes) vault.notes.set(place, note)
  return vault
}

function decrypt(bytes: Uint8Array, headerLength: number, key: Uint8Array, label: string): Contents {
  const sealedStart = headerLength + NONCE_BYTES
  const xchacha20poly1305 = loadCipher()
  try {
    const cipher = xchacha20poly1305(key, bytes.slice(headerLength, sealedStart), bytes.slice(0, headerLength))
    return JSON.parse(new TextDecoder().decode(cipher.decrypt(bytes.subarray(sealedStart))))
  } catch {
    throw new KithwiseError('input', `Cannot open ${label}: the key is not the one it was made with, or it is damaged.`)
  }
}

/** The user's key may also make tokens, so the cipher gets one of its own (RFC 5869). */
function vaultKey(key: Uint8Array): Uint8Array {
  return hkdf(sha256, checkedKey(key, 'The key'), undefined, utf8ToBytes('kithwise vault'), 32)
}
