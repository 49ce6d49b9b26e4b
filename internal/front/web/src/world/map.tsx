import { useEffect, useState } from 'preact/hooks'
import { url } from '../api'
import { useResource } from '../hooks'
import { recall, remember } from '../storage'
import type { Point } from '../types'
import { IconButton } from '../ui/controls'
import { t } from '../words'

type Column = [x: number, z: number]

interface Chart {
  /** A PNG with one pixel for each block, whose top left one is at x, z. */
  image: string
  x: number
  z: number
  size: number
  self: Point & { yaw: number }
  marks?: { kind: 'player' | 'monster' | 'animal'; name: string; x: number; z: number }[]
  path?: Column[]
  trail?: Column[]
}

/** The blocks from the bot to the edge, at each zoom. */
const radii = [16, 32, 64, 120]
const usualRadius = 32
/** Fetched beyond the edge, so that no gap shows while the land slides to the bot's new place. */
const margin = 8
/** Browsers draw with 32-bit floats, too coarse far from spawn, so positions count from a multiple of this. */
const originStep = 4096
/** Marks are sized in these units, of which the view is twice as many wide, whatever the zoom. */
const halfView = 100

/** Holds a chart back until its image is decoded, or the land would flicker. */
function useDecoded(chart?: Chart): Chart | undefined {
  const [ready, setReady] = useState<Chart>()
  useEffect(() => {
    if (!chart) return undefined
    const image = new Image()
    image.onload = () => setReady(chart)
    image.src = `data:image/png;base64,${chart.image}`
    return () => {
      image.onload = null
    }
  }, [chart])
  return ready
}

export function LiveMap({ session, dimension }: { session: string; dimension: string }) {
  const [radius, setRadius] = useState(radii.find((radius) => `${radius}` === recall('zoom')) ?? usualRadius)
  const chart = useDecoded(useResource<Chart>(url`api/mc/map?session=${session}&radius=${radius + margin}`, 1000).data)
  const zoomButton = (icon: 'plus' | 'minus', label: string, to?: number) => {
    const zoom = () => {
      remember('zoom', `${to}`)
      setRadius(to ?? radius)
    }
    return <IconButton icon={icon} label={label} disabled={!to} onClick={zoom} />
  }
  return (
    <figure class="view">
      {chart && <Drawing key={dimension} chart={chart} />}
      <span class="north" aria-hidden="true">
        {t.world.north}
      </span>
      <div class="zoom">
        {zoomButton('plus', t.world.zoomIn, radii[radii.indexOf(radius) - 1])}
        {zoomButton('minus', t.world.zoomOut, radii[radii.indexOf(radius) + 1])}
      </div>
      {chart && <figcaption>{[chart.self.x, chart.self.y, chart.self.z].map(Math.floor).join('  ')}</figcaption>}
    </figure>
  )
}

function Drawing({ chart }: { chart: Chart }) {
  const { self, size, marks, trail } = chart
  const path = chart.path ?? []
  const scale = halfView / (Math.floor(size / 2) - margin)
  const originX = Math.round(self.x / originStep) * originStep
  const originZ = Math.round(self.z / originStep) * originStep
  const place = (x: number, z: number) => [(x - originX) * scale, (z - originZ) * scale] as const
  const line = (columns: Column[]) => columns.map(([x, z]) => place(x, z)).join(' ')
  const [left, top] = place(chart.x, chart.z)
  const [selfX, selfZ] = place(self.x, self.z)
  const goal = path.at(-1)
  return (
    <svg viewBox={`${-halfView} ${-halfView} ${2 * halfView} ${2 * halfView}`} role="img" aria-label={t.world.map}>
      <g key={`${originX} ${originZ} ${size}`} class="land" style={{ translate: `${-selfX}px ${-selfZ}px` }}>
        <image
          href={`data:image/png;base64,${chart.image}`}
          x={left}
          y={top}
          width={size * scale}
          height={size * scale}
        />
        {trail && <polyline class="trail" points={line(trail)} />}
        {goal && (
          <>
            <polyline class="path" points={line([[self.x, self.z], ...path])} />
            <circle class="goal" r="3.5" transform={`translate(${place(...goal)})`} />
          </>
        )}
        {marks?.map(({ kind, name, x, z }) => (
          <g class={`mark ${kind}`} transform={`translate(${place(x, z)})`}>
            <title>{name}</title>
            <circle r={kind === 'animal' ? 1.5 : 2.5} />
            {kind === 'player' && <text y="-5">{name}</text>}
          </g>
        ))}
      </g>
      {/* A yaw of 0 faces south, which is down. */}
      <path class="self" d="M0 6-4.5-5 0-2.5 4.5-5z" transform={`rotate(${self.yaw})`} />
    </svg>
  )
}
