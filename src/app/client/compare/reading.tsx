import { ScanText } from 'lucide'
import type { VNode } from 'preact'
import { useEffect, useState } from 'preact/hooks'
import type { CellView, RecordKey } from '../../../reconcile/workspace/views.ts'
import { askForFile } from '../state/api.ts'
import { Icon } from '../ui/icon.tsx'
import { COMPARE } from '../words/compare.ts'
import { readingPlaceIn } from '../words/places.ts'
import { language, say, sayShare } from '../words/say.ts'

/** For a value that was read from a document: the piece of the page, and how sure the reading is. */
export function Reading({ record, cell: { header, reading } }: { record: RecordKey; cell: CellView }): VNode | null {
  if (!reading) return null
  return (
    <figure class="reading">
      {reading.hasImage && <Clipping key={`${record} ${header}`} record={record} header={header} />}
      {!reading.hasImage && reading.excerpt && <blockquote>{reading.excerpt}</blockquote>}
      <figcaption>
        <Icon of={ScanText} />{' '}
        {say(COMPARE).readFrom(readingPlaceIn(language(), reading.place), sayShare(reading.confidence))}
      </figcaption>
    </figure>
  )
}

function Clipping({ record, header }: { record: RecordKey; header: string }): VNode | null {
  const [address, setAddress] = useState<string>()
  useEffect(() => {
    // The value and its place are still shown if the picture cannot be had.
    const made = askForFile('clipping', { record, header }).then(URL.createObjectURL, () => undefined)
    void made.then(setAddress)
    return () => void made.then((url) => url && URL.revokeObjectURL(url))
  }, [record, header])
  return address ? <img src={address} alt={say(COMPARE).clipping} /> : null
}
