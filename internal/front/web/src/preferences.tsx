import { useLayoutEffect, useState } from 'preact/hooks'
import { recall, remember } from './storage'
import { IconButton } from './ui/controls'
import { speak, t } from './words'

/** Language and theme follow the browser until the user chooses. */
export function usePreferences() {
  const [language, setLanguage] = useState(recall('language') || navigator.language)
  const [theme, setTheme] = useState(recall('theme'))
  speak(language)
  useLayoutEffect(() => {
    document.documentElement.lang = t.locale
    document.documentElement.dataset.theme = theme
  })
  return {
    switchLanguage() {
      remember('language', t.other.locale)
      setLanguage(t.other.locale)
    },
    switchTheme() {
      const dark = theme ? theme === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches
      remember('theme', dark ? 'light' : 'dark')
      setTheme(recall('theme'))
    },
  }
}

export type Preferences = ReturnType<typeof usePreferences>

export function PreferenceButtons({ switchLanguage, switchTheme }: Preferences) {
  return (
    <div class="row tight">
      <button type="button" class="quiet" lang={t.other.locale} onClick={switchLanguage}>
        {t.other.name}
      </button>
      <IconButton icon="moon" label={t.switchTheme} onClick={switchTheme} />
    </div>
  )
}
