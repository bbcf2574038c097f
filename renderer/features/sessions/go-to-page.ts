import { selectSession, showPage } from '../../stores/navigation.ts';
import type { Page, SessionShelf } from '../../stores/sessions.ts';
import { focusSoon, PAGE_START } from '../../ui/focus.ts';

/** Takes the keys to what is about to be shown, unless they have gone somewhere else meanwhile. */
function thenFocus(show: () => void): void {
  const focused = document.activeElement;
  show();
  focusSoon(PAGE_START, () => [focused, document.body].includes(document.activeElement));
}

export function goToPage(page: Page, shelf?: SessionShelf): void {
  thenFocus(() => showPage(page, shelf));
}

export function goToSession(id: string): void {
  thenFocus(() => selectSession(id));
}
