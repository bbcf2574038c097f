/** After what is changing has been drawn, and a closing dialog has given the focus back. */
export function focusSoon(selector: string): void {
  requestAnimationFrame(() =>
    requestAnimationFrame(() => {
      if (!document.querySelector('.modal')) document.querySelector<HTMLElement>(selector)?.focus();
    }),
  );
}
