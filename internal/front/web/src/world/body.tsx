import type { Playing } from '../types'
import { Icon } from '../ui/icon'
import { t } from '../words'

const full = 20
/** At this much food a player can no longer sprint. It serves for health too. */
const low = 6
const armourSlots = [36, 37, 38, 39]

/** Turns one of the game's ids into words. */
function spaced(id: string): string {
  return id.replace(/^minecraft:/, '').replaceAll('_', ' ')
}

const translated = (id: string) => t.world.terms[spaced(id)] ?? spaced(id)

export function Vitals({ health, food }: Playing) {
  return (
    <div class="vitals">
      <Gauge kind="health" label={t.world.health} value={Math.ceil(health)} />
      <Gauge kind="food" label={t.world.food} value={food} />
    </div>
  )
}

function Gauge({ kind, label, value }: { kind: string; label: string; value: number }) {
  return (
    <div class={`gauge ${kind} ${value <= low ? 'low' : ''}`}>
      <span class="muted">{label}</span>
      <b>{value}</b>
      <progress aria-label={label} value={value} max={Math.max(full, value)} />
    </div>
  )
}

export function Activity({ job, reflex, dead }: Playing) {
  const [, done, total] = /(\d+) of (\d+)/.exec(job?.progress ?? '') ?? []
  const doing = dead ? t.world.dead : reflex ? t.world.reflex(reflex) : job?.name
  return (
    <section class={`activity ${doing ? 'busy' : ''}`} aria-label={t.world.job}>
      <div class="row tight">
        <Icon name={dead ? 'alert' : doing ? 'spinner' : 'check'} />
        <b>{doing ?? t.world.idle}</b>
      </div>
      {job?.progress && <small>{job.progress}</small>}
      {total && <progress aria-label={t.world.job} value={Number(done)} max={Number(total)} />}
    </section>
  )
}

export function Inventory({ inventory = [], selected }: Playing) {
  const totals = new Map<string, number>()
  for (const { name, count } of inventory) totals.set(name, (totals.get(name) ?? 0) + count)
  const isIn = (name: string, slots: number[]) =>
    inventory.some((stack) => stack.name === name && slots.includes(stack.slot))
  return (
    <section aria-label={t.world.inventory}>
      <h2>{t.world.inventory}</h2>
      {totals.size === 0 && <p class="muted">{t.world.empty}</p>}
      <ul class="items">
        {[...totals].map(([name, count]) => {
          const use = isIn(name, [selected]) ? t.world.held : isIn(name, armourSlots) ? t.world.worn : undefined
          return (
            <li key={name} class={use && 'used'}>
              {spaced(name)} {count > 1 && <b>{count}</b>} {use && <small>{use}</small>}
            </li>
          )
        })}
      </ul>
    </section>
  )
}

/** The game's day has 24,000 ticks and begins at 6:00. */
function clock(ticks: number): string {
  const minutes = Math.floor((ticks * 60) / 1000 + 6 * 60) % (24 * 60)
  return `${Math.floor(minutes / 60)}:${String(minutes % 60).padStart(2, '0')}`
}

export function Facts({ dimension, biome, timeOfDay, weather, gameMode, version, otherPlayers, watch }: Playing) {
  const facts = [
    [t.world.place, translated(dimension), biome && spaced(biome)],
    [t.world.time, clock(timeOfDay), translated(weather)],
    [t.world.game, version, translated(gameMode)],
    [t.world.players, otherPlayers?.join(', ') || t.world.nobody],
    [t.world.watchdog, watch.armed ? t.world.armed : t.world.disarmed],
  ]
  return (
    <dl class="facts">
      {facts.map(([term, ...parts]) => (
        <div key={term}>
          <dt>{term}</dt>
          <dd>{parts.filter(Boolean).join(' · ')}</dd>
        </div>
      ))}
    </dl>
  )
}
