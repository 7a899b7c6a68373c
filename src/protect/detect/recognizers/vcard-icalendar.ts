import type { Recognizer } from '../recognizer.ts'

/** The people and places of vCard and iCalendar, which share one syntax. */
export const VCARD_AND_ICALENDAR: Recognizer[] = [
  {
    type: 'PERSON',
    name: 'calendar-name',
    trigger: ';CN=',
    // Whom iCalendar invites, or who invites.
    pattern: /;CN="?(?<value>[^";:@\r\n]{2,80})(?=[";:])/,
    confidence: 0.7,
  },
  {
    type: 'PERSON',
    name: 'card-name',
    trigger: ['N:', 'N;CHARSET', 'N;LANGUAGE'],
    // A vCard's family, given and middle name.
    pattern: /[:;](?<=^N(?:;[^:\n]{1,60})?:(?:[^;\n]{0,60};){0,2})(?<value>[^\s\d;][^;:\r\n]{0,60})(?=;)/m,
    confidence: 0.7,
  },
  {
    type: 'LOCATION',
    name: 'card-address',
    trigger: ['ADR;', 'ADR:'],
    // Of a vCard's seven parts, the region and the country stay.
    pattern:
      /[:;](?<=\bADR(?:;[^:\n]{1,120})?:(?:(?:[^;\n]{0,120};){0,3}|(?:[^;\n]{0,120};){5}))(?<value>[^\s;][^;\r\n]{1,120})(?=;)/,
    confidence: 0.7,
  },
  {
    type: 'LOCATION',
    name: 'calendar-place',
    trigger: 'LOCATION:0',
    startsAtTrigger: true,
    // A meeting's place that opens with a house's number.
    pattern: /(?<=^|\n)LOCATION:(?<value>\d{1,5}[A-Za-z]? [^\\\r\n]{3,80})/,
    confidence: 0.7,
  },
]
