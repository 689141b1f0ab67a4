import {
  type CSSProperties,
  type KeyboardEvent,
  type MouseEvent,
  type ReactNode,
  useLayoutEffect,
  useMemo,
  useRef,
  useState,
} from 'react';
import { useTheme } from '../frame/theme.js';
import { PALETTES } from './palette.js';
import { type Draw, Sheet, type Target } from './Sheet.js';

const REACH = 24;
const STEPS: Record<string, number> = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };

interface Props<Data> {
  title: string;
  draw: Draw<Data>;
  data: Data;
  width: number;
  picked?: string | string[] | null;
  onPick?: (key: string) => void;
}

/** The same object for as long as its fields are the same. */
function useSteady<Data extends object>(data: Data): Data {
  const [kept, keep] = useState(data);
  const same = (Object.keys({ ...kept, ...data }) as (keyof Data)[]).every((field) =>
    Object.is(kept[field], data[field]),
  );
  if (!same) keep(data);
  return same ? kept : data;
}

function nearest(targets: Target[], { clientX, clientY, currentTarget }: MouseEvent): Target | undefined {
  const { left, top } = currentTarget.getBoundingClientRect();
  let [found, least]: [Target | undefined, number] = [undefined, REACH];
  for (const target of targets) {
    const [dx, dy] = [target.x + left - clientX, target.y + top - clientY];
    if (target.box && Math.abs(dx) < target.box[0] / 2 && Math.abs(dy) < target.box[1] / 2) return target;
    const distance = Math.hypot(target.spans === 'row' ? dx / 100 : dx, target.spans === 'column' ? dy / 100 : dy);
    if (distance < least) [found, least] = [target, distance];
  }
  return found;
}

function ringAround({ x, y, box }: Target): CSSProperties {
  return { left: x, top: y, ...(box && { width: box[0] + 4, height: box[1] + 4, borderRadius: 8 }) };
}

function TipBox({ target, width }: { target: Target; width: number }): ReactNode {
  const [title, ...lines] = target.tip().lines;
  const side = target.x > width / 2 ? { right: width - target.x + 12 } : { left: target.x + 12 };
  return (
    <div className="tip" style={{ top: target.y, ...side }}>
      <strong>{title}</strong>
      {lines.map((line, index) => (
        <div key={index}>{line}</div>
      ))}
    </div>
  );
}

/** A drawn figure, whose points answer to the pointer and to the arrow keys. */
export function Canvas<Data extends object>({ title, draw, width, picked, onPick, ...props }: Props<Data>): ReactNode {
  const data = useSteady(props.data);
  const theme = useTheme();
  const picture = useMemo(() => {
    const sheet = new Sheet(width, PALETTES[theme]);
    return sheet.compose(draw(data, sheet));
  }, [draw, data, width, theme]);
  const { targets } = picture;
  const marked = useMemo(() => {
    const keys = new Set<string | undefined>([picked ?? []].flat());
    return keys.size > 0 ? targets.filter(({ tip }) => keys.has(tip().key)) : [];
  }, [targets, picked]);

  const paper = useRef<HTMLDivElement>(null);
  const [pointedAt, point] = useState<Target>();
  useLayoutEffect(() => paper.current!.replaceChildren(picture.element), [picture]);
  const current = pointedAt && targets.includes(pointedAt) ? pointedAt : undefined;

  function pick(target?: Target): void {
    const key = target?.tip().key;
    if (key !== undefined) onPick?.(key);
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === 'Enter') pick(current);
    if (event.key === 'Escape') point(undefined);
    if (!(event.key in STEPS)) return;
    event.preventDefault();
    point(current ? targets.at((targets.indexOf(current) + STEPS[event.key]) % targets.length) : targets[0]);
  }

  return (
    <div
      className={`canvas ${onPick && current ? 'pickable' : ''} ${picture.width > width ? 'too-wide' : ''}`}
      style={{ width: picture.width }}
      role="group"
      aria-label={`${title}: arrow keys step through its points${onPick ? ', and Enter opens one' : ''}`}
      tabIndex={0}
      onPointerMove={(event) => point(nearest(targets, event))}
      onPointerLeave={() => point(undefined)}
      onBlur={() => point(undefined)}
      onClick={(event) => pick(nearest(targets, event))}
      onKeyDown={onKeyDown}
    >
      <div className="paper" role="img" aria-label={title} ref={paper} />
      {[...marked, current].map(
        (target, index) => target && <span key={index} className="ring" style={ringAround(target)} />,
      )}
      <div aria-live="polite">{current && <TipBox target={current} width={picture.width} />}</div>
    </div>
  );
}
