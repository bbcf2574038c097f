/** The list of reminders that a page is for, or else its heading. */
export const PAGE_START = ['main [role="grid"][tabindex="0"]', 'main h1[tabindex]'];

/** After what is changing has been drawn, and a closing dialog has given the focus back. Of several, the first found. */
export function focusSoon(selectors: string | string[], needed: () => boolean = () => true): void {
  requestAnimationFrame(() =>
    requestAnimationFrame(() => {
      if (!needed() || document.querySelector('.modal')) return;
      [selectors]
        .flat()
        .flatMap((selector) => document.querySelector<HTMLElement>(selector) ?? [])[0]
        ?.focus();
    }),
  );
}
