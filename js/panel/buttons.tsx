import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { clamp } from "../camera/vector";
import { arrow, focus } from "./input";

// Outlines on a 16 x 16 grid.
const EYE = "M1.5 8S4 3.5 8 3.5 14.5 8 14.5 8 12 12.5 8 12.5 1.5 8 1.5 8z";
const ICONS = {
  add: "M8 3v10M3 8h10",
  close: "M4.5 4.5l7 7M11.5 4.5l-7 7",
  down: "M4.5 6.5L8 10l3.5-3.5",
  more: "M3.5 7.6v.8M8 7.6v.8M12.5 7.6v.8",
  undo: "M5.5 3L2.5 6l3 3M2.5 6h7.25a3.5 3.5 0 0 1 0 7H6.5",
  redo: "M10.5 3l3 3-3 3M13.5 6H6.25a3.5 3.5 0 0 0 0 7H9.5",
  reset: "M2.75 2.75v3.5h3.5M3.1 6.2A5.2 5.2 0 1 1 3.2 10",
  dice: "M4.5 2.5h7a2 2 0 0 1 2 2v7a2 2 0 0 1-2 2h-7a2 2 0 0 1-2-2v-7a2 2 0 0 1 2-2zM5.5 5.4v.2M8 7.9v.2M10.5 10.4v.2",
  handles:
    "M8 2v12M2 8h12M6.5 3.3L8 1.8l1.5 1.5M6.5 12.7L8 14.2l1.5-1.5M3.3 6.5L1.8 8l1.5 1.5M12.7 6.5L14.2 8l-1.5 1.5",
  code: "M5.5 4.5L2 8l3.5 3.5M10.5 4.5L14 8l-3.5 3.5",
  check: "M3.5 8.5l3 3 6-7",
  shown: `${EYE}M8 6.3a1.7 1.7 0 1 0 0 3.4 1.7 1.7 0 0 0 0-3.4z`,
  hidden: `${EYE}M3 13.5l10-11`,
  solo: "M8 2.5a5.5 5.5 0 1 0 0 11 5.5 5.5 0 0 0 0-11zM8 7a1 1 0 1 0 0 2 1 1 0 0 0 0-2z",
  upload: "M8 10.5V3M5 5.75l3-3 3 3M2.75 11v2.25h10.5V11",
  child: "M5 2.5V7a2.5 2.5 0 0 0 2.5 2.5H13",
};
export type IconName = keyof typeof ICONS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="nbp-icon" viewBox="0 0 16 16" aria-hidden="true">
      <path d={ICONS[name]} />
    </svg>
  );
}

interface ButtonProps {
  /** Its name, for a screen reader and as a tooltip. */
  name: string;
  tip?: string;
  icon?: IconName;
  children?: ComponentChildren;
  class?: string;
  pressed?: boolean;
  disabled?: boolean;
}

export function Button({
  name,
  tip,
  icon,
  children,
  ...props
}: ButtonProps & { onClick(event: MouseEvent): void }) {
  return (
    <button
      type="button"
      class={`nbp-button ${props.class ?? ""}`}
      aria-label={name}
      title={tip ?? name}
      aria-pressed={props.pressed}
      // A disabled button would lose the focus, and the next key would go to the notebook.
      aria-disabled={props.disabled}
      onClick={(event) => {
        event.stopPropagation();
        if (!props.disabled) props.onClick(event);
      }}
    >
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}

/** A command, or a heading. */
export type Item = { label: string; run(): void; checked?: boolean; keys?: string } | string;

/** A button that opens a menu. */
export function Menu({ items, ...button }: ButtonProps & { items: Item[] }) {
  const [anchor, setAnchor] = useState<HTMLElement | null>(null);
  return (
    <>
      <Button
        {...button}
        onClick={(event) => setAnchor(anchor ? null : (event.currentTarget as HTMLElement))}
      />
      {anchor && <Popup anchor={anchor} items={items} name={button.name} close={() => setAnchor(null)} />}
    </>
  );
}

function Popup({
  anchor,
  items,
  name,
  close,
}: {
  anchor: HTMLElement;
  items: Item[];
  name: string;
  close(): void;
}) {
  const ref = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const menu = ref.current as HTMLElement;
    // In the top layer, no cell or scrolling list clips it.
    menu.showPopover?.();
    const [box, { width, height }] = [anchor.getBoundingClientRect(), menu.getBoundingClientRect()];
    const top =
      box.bottom + height + 8 < innerHeight || box.top < height ? box.bottom + 3 : box.top - height - 3;
    const left = box.width > 40 ? box.left : box.right - width;
    menu.style.left = `${clamp(left, 4, innerWidth - width - 4)}px`;
    menu.style.top = `${clamp(top, 4, innerHeight - height - 4)}px`;
    focus(menu.querySelector("[aria-checked=true]") ?? menu.querySelector("button"));
    const shown = new AbortController();
    const outside = (event: Event) =>
      event.composedPath().some((it) => it === menu || it === anchor) || close();
    for (const type of ["pointerdown", "wheel"])
      addEventListener(type, outside, { capture: true, signal: shown.signal });
    return () => shown.abort();
  }, [anchor]);

  const leave = () => {
    focus(anchor);
    close();
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const buttons = [...(ref.current?.querySelectorAll("button") ?? [])];
    const at = buttons.indexOf(event.target as HTMLButtonElement);
    const step = arrow(event);
    const after = [...buttons.slice(at + 1), ...buttons];
    if (step) buttons.at((at - Math.sign(step[1])) % buttons.length)?.focus();
    else if (event.key === "Escape" || event.key === "Tab") leave();
    else if (/^\w$/.test(event.key))
      after.find((it) => it.textContent?.toLowerCase().startsWith(event.key))?.focus();
    if (!event.ctrlKey && !event.metaKey) event.stopPropagation();
  };
  return (
    <div ref={ref} class="nbp-menu" role="menu" aria-label={name} popover="manual" onKeyDown={onKeyDown}>
      {items.map((item) =>
        typeof item === "string" ? (
          <div key={item} class="nbp-heading">
            {item}
          </div>
        ) : (
          <button
            key={item.label}
            type="button"
            {...(item.checked === undefined
              ? { role: "menuitem" }
              : { role: "menuitemradio", "aria-checked": item.checked })}
            onClick={(event) => {
              event.stopPropagation();
              leave();
              item.run();
            }}
          >
            <span>{item.label}</span>
            {item.checked ? <Icon name="check" /> : item.keys && <kbd>{item.keys}</kbd>}
          </button>
        ),
      )}
    </div>
  );
}

/** A hidden file input, which the returned function opens. */
export function useFilePicker(name: string, accept: string, take: (file: File) => void) {
  const ref = useRef<HTMLInputElement>(null);
  const onChange = ({ currentTarget: input }: { currentTarget: HTMLInputElement }) => {
    if (input.files?.[0]) take(input.files[0]);
    input.value = "";
  };
  const input = <input ref={ref} type="file" hidden aria-label={name} accept={accept} onChange={onChange} />;
  return [input, () => ref.current?.click()] as const;
}
