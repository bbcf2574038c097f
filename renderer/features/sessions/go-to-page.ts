import { showPage } from '../../stores/navigation.ts';
import type { Page } from '../../stores/sessions.ts';
import { focusSoon, PAGE_START } from '../../ui/focus.ts';

/** Shows the page and takes the keys there, unless they have gone somewhere else meanwhile. */
export function goToPage(page: Page): void {
  const focused = document.activeElement;
  showPage(page);
  focusSoon(PAGE_START, () => [focused, document.body].includes(document.activeElement));
}
