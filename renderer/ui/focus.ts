/** The list of reminders that a page is for. */
export const PAGE_LIST = 'main [role="grid"][tabindex="0"]';

/** After what is changing has been drawn, and a closing dialog has given the focus back. */
export function focusSoon(selector: string, needed: () => boolean = () => true): void {
  requestAnimationFrame(() =>
    requestAnimationFrame(() => {
      if (needed() && !document.querySelector('.modal')) document.querySelector<HTMLElement>(selector)?.focus();
    }),
  );
}
