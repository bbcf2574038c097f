import '@fontsource-variable/inter/wght.css';
import './ui/tokens.css';
import './ui/base.css';
import { StrictMode } from 'react';
import { I18nProvider } from 'react-aria-components';
import { createRoot } from 'react-dom/client';
import { App } from './App.tsx';
import { listenForShortcuts } from './features/commands/commands.ts';
import { followCore } from './follow-core.ts';
import { locale } from './i18n.ts';

const LONGEST_BLANK = 200;

listenForShortcuts();
// Or the first screen is laid out in another typeface, and then again.
void document.fonts.load('1em "Inter Variable"', 'a');
// Drawing once, with the list, is quicker than drawing without it and then again.
void Promise.race([followCore(), new Promise((resolve) => setTimeout(resolve, LONGEST_BLANK))]).then(() =>
  createRoot(document.getElementById('root') as HTMLElement).render(
    <StrictMode>
      <I18nProvider locale={locale}>
        <App />
      </I18nProvider>
    </StrictMode>,
  ),
);
