// Strokes on a grid of 24 by 24.
const strokes = {
  alert: 'M12 3 2 20h20zM12 10v4M12 17v.01',
  bell: 'M5 17l1.5-3v-4a5.5 5.5 0 0 1 11 0v4l1.5 3zM10 20.5h4',
  book: 'M6 3h9l4 4v14H6zM10 12h5M10 16h5',
  check: 'M5 12.5l5 5L19 7',
  chevron: 'M9 6l6 6-6 6',
  cross: 'M6 6l12 12M18 6 6 18',
  dots: 'M5 11.5a.5.5 0 1 0 .01 0M12 11.5a.5.5 0 1 0 .01 0M19 11.5a.5.5 0 1 0 .01 0',
  enlarge: 'M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5',
  map: 'M3 6l6-2 6 2 6-2v14l-6 2-6-2-6 2zM9 4v14M15 6v14',
  menu: 'M4 7h16M4 12h16M4 17h16',
  minus: 'M5 12h14',
  moon: 'M20 14.5A8.5 8.5 0 1 1 9.5 4 7 7 0 0 0 20 14.5z',
  pause: 'M9 6v12M15 6v12',
  pencil: 'M4 20l1-5L16 4l4 4L9 19zM13.5 6.5l4 4',
  play: 'M8 5l11 7-11 7z',
  plus: 'M5 12h14M12 5v14',
  power: 'M12 3v8M7 6a8 8 0 1 0 10 0',
  send: 'M12 19V5M6 11l6-6 6 6',
  sliders: 'M4 7h8M18 7h2M15 4v6M4 17h2M12 17h8M9 14v6',
  spark: 'M12 3l2 7 7 2-7 2-2 7-2-7-7-2 7-2z',
  spinner: 'M12 4a8 8 0 1 0 8 8',
  square: 'M7 7h10v10H7z',
  terminal: 'M3 5h18v14H3zM7 10l3 2-3 2M13 15h4',
  trash: 'M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13',
}

export type IconName = keyof typeof strokes

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class={`icon ${name}`} viewBox="0 0 24 24" aria-hidden="true">
      <path d={strokes[name]} />
    </svg>
  )
}
