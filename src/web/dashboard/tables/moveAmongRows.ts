import type { KeyboardEvent } from 'react';

const controlsOf = (part: Element | null): HTMLElement[] => [
  ...(part?.querySelectorAll<HTMLElement>('a, button') ?? []),
];

/**
 * Up and Down move between rows, and Tab leaves the table after one row, since it would otherwise stop at each of
 * thousands. `end` stands after the table. Fields that are typed in keep their own keys.
 */
export function moveAmongRows(event: KeyboardEvent<HTMLTableSectionElement>, end: HTMLElement): void {
  const row = (event.target as Element).closest('tr');
  const controls = controlsOf(row);
  const place = controls.indexOf(event.target as HTMLElement);
  if (place < 0 || row!.querySelector('input')) return;

  if (event.key === 'ArrowDown' || event.key === 'ArrowUp') {
    const others = controlsOf(event.key === 'ArrowDown' ? row!.nextElementSibling : row!.previousElementSibling);
    (others.at(place) ?? others.at(-1))?.focus();
    event.preventDefault();
  } else if (event.key === 'Tab' && !event.shiftKey && place === controls.length - 1) {
    // The browser's own Tab goes on from there.
    end.focus({ preventScroll: true });
  } else if (event.key === 'Tab' && event.shiftKey && place === 0) {
    controlsOf(event.currentTarget.previousElementSibling).at(-1)!.focus();
    event.preventDefault();
  }
}
