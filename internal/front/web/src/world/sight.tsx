import { useEffect, useRef, useState } from 'preact/hooks'
import { listen, url } from '../api'
import { repeat, useVisible } from '../hooks'
import { recall, remember } from '../storage'
import { IconButton } from '../ui/controls'
import { t } from '../words'

const reconnectMs = 1000

/** The world through the bot's eyes. Golem draws it only while a tab is showing it. */
export function Sight({ session }: { session: string }) {
  const figure = useRef<HTMLElement>(null)
  const [image, setImage] = useState<string>()
  const [paused, setPaused] = useState(recall('sight') === 'paused')
  const watching = useVisible() && !(paused && image)
  useEffect(() => {
    if (!watching) return undefined
    const watch = (signal: AbortSignal) =>
      listen<{ image: string }>(url`api/mc/view?session=${session}`, (frame) => setImage(frame.image), signal)
    // The last picture stays up through a failure, which the bot's status reports.
    return repeat(watch, () => undefined, reconnectMs)
  }, [session, watching])
  const pause = () => {
    remember('sight', paused ? 'live' : 'paused')
    setPaused(!paused)
  }
  const enlarge = () => (document.fullscreenElement ? document.exitFullscreen() : figure.current?.requestFullscreen())
  return (
    <figure class="view sight" ref={figure}>
      {image && <img src={`data:image/jpeg;base64,${image}`} alt={t.world.sight} decoding="sync" />}
      <div class="zoom">
        {document.fullscreenEnabled && <IconButton icon="enlarge" label={t.world.fullScreen} onClick={enlarge} />}
        <IconButton icon={paused ? 'play' : 'pause'} label={paused ? t.world.resume : t.world.pause} onClick={pause} />
      </div>
    </figure>
  )
}
