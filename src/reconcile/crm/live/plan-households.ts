import { readAddress } from '../../../person/addresses/address.ts'
import type { SourceFilter } from '../../consent/gate.ts'
import { formatHouseholdId, type HouseholdIds } from '../../households/households.ts'
import { withChanges } from '../changes.ts'
import { BLANK_CONTACT } from '../contact.ts'
import { madeKey } from '../crm-ids.ts'
import { ELSEWHERE } from './connector.ts'
import { overruledValues } from './own-writes.ts'
import type { PushPlan } from './plan-push.ts'
import type { PlannedWrite, WriteChannel } from './send-writes.ts'

export interface PlannedHousehold {
  /** The CRM's id for it, or its label. */
  id?: string
  /** If the CRM does not have it yet. */
  creation?: PlannedWrite
  /** The contacts that join it. */
  joining: PlannedWrite[]
}

/** Puts people who live together in one household. Nobody is taken out of one that the CRM's users gave them. */
export function planHouseholds(
  { workspace, connector }: WriteChannel,
  plan: PushPlan,
  ids: HouseholdIds,
  { fills }: SourceFilter,
): PlannedHousehold[] {
  if (!connector.has('household', 'person')) return []
  const homes = new Map<number, PlannedWrite[]>()
  for (const placed of plan.placed) {
    const household = ids[placed.person ?? 0]
    if (!household || placed.type !== 'person' || placed.expected.household === ELSEWHERE) continue
    // Staff took them out of the one that a push gave them.
    const overruled = overruledValues(placed.expected, plan.history.get(placed.id ?? '') ?? [])
    if (placed.expected.household === '' && overruled.some(({ field }) => field === 'household')) continue
    homes.set(household, [...(homes.get(household) ?? []), placed])
  }
  // Salesforce's Nonprofit Success Pack gives each new contact a household of its own.
  const isFree = ({ id = '', expected }: PlannedWrite): boolean =>
    expected.household === '' ||
    (plan.history.get(id) ?? []).some(
      ({ action, values }) =>
        action === 'create' && values.some((value) => value.field === 'household' && value.new === expected.household),
    )

  return [...homes].flatMap(([household, residents]): PlannedHousehold[] => {
    // A source that may not reach the CRM must not tell it who lives together either.
    const members = fills.includes(false) ? atOneAddress(residents) : residents
    const settled = new Set(members.filter((member) => !isFree(member)).map(({ expected }) => expected.household))
    if (members.length < 2 || settled.size > 1) return []
    const label = formatHouseholdId(household)
    const [known] = [...settled, ...members.map(({ expected }) => expected.household).filter(Boolean)]
    const id: string | undefined = known ?? (connector.households === 'labels' ? label : undefined)
    const joining = members.filter(({ expected }) => expected.household !== id)
    if (id !== undefined) return joining.length > 0 ? [{ id, joining }] : []
    if (!connector.canCreate('household')) return []

    const surnames = members.map(({ expected, changes }) => withChanges(expected, changes).last).filter(Boolean)
    const name = `${[...new Set(surnames)].slice(0, 2).join(' and ')} Household`.trim()
    const [{ record }] = members
    const creation: PlannedWrite = {
      ...{ action: 'create', type: 'household', record, name },
      key: madeKey(workspace.get('id') ?? '', label),
      expected: BLANK_CONTACT,
      version: '',
      changes: [
        {
          field: 'name',
          old: '',
          new: connector.accept('name', name, BLANK_CONTACT) || 'Household',
          giver: members[1].record,
        },
      ],
    }
    return [{ creation, joining }]
  })
}

/** The largest group that the CRM will have at one street address. */
function atOneAddress(residents: readonly PlannedWrite[]): PlannedWrite[] {
  const places = residents.map(({ expected, changes }) => {
    const { number, street } = readAddress(withChanges(expected, changes).street).value
    return street && `${number} ${street}`
  })
  const groups = places.map((place) => residents.filter((_, at) => place !== '' && places[at] === place))
  return groups.reduce((largest, group) => (group.length > largest.length ? group : largest))
}

/** In a plan, a household that is still to be made goes by its name. */
export function joinings({ id, creation, joining }: PlannedHousehold): PlannedWrite[] {
  const household = id ?? creation?.id ?? creation?.name ?? ''
  return joining.map((member) => ({
    ...member,
    action: 'update',
    outcome: undefined,
    changes: [{ field: 'household', old: member.expected.household, new: household, giver: null }],
  }))
}
