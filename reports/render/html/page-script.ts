// The script of every page that shows a command. The page reads well without it.
const SAID_MS = 1500;

async function copy(code: HTMLElement, button: HTMLElement): Promise<void> {
  try {
    await navigator.clipboard.writeText(code.textContent);
    button.textContent = 'Copied';
  } catch {
    // A page that is served without HTTPS has no clipboard.
    getSelection()?.selectAllChildren(code);
    button.textContent = 'Selected';
  }
  setTimeout(() => button.replaceChildren('Copy'), SAID_MS);
}

for (const block of document.querySelectorAll('.copyable')) {
  const button = Object.assign(document.createElement('button'), { type: 'button', textContent: 'Copy' });
  button.addEventListener('click', () => copy(block.querySelector('code')!, button));
  block.append(button);
}

for (const chooser of document.querySelectorAll('.any-trial')) {
  const input = chooser.querySelector('input')!;
  const fault = chooser.appendChild(
    Object.assign(document.createElement('p'), { className: 'bad', ariaLive: 'polite' }),
  );
  chooser.addEventListener('input', () => {
    const isTrial = input.value !== '' && input.validity.valid;
    const chosen = chooser.querySelector('select')?.selectedIndex ?? 0;
    for (const [index, choice] of chooser.querySelectorAll<HTMLElement>('.choice').entries()) {
      // Without a trial, the command would still name the last that was typed on the way.
      choice.hidden = !isTrial || index !== chosen;
      if (choice.hidden) continue;
      const flag = [...choice.querySelectorAll('code span')].find(({ textContent }) => textContent === '--trial')!;
      const value = flag.nextSibling!;
      value.textContent = value.textContent!.replace(/\d+/, String(input.valueAsNumber));
    }
    fault.textContent = isTrial ? '' : `The run's trials are numbered from 0 to ${input.max}.`;
  });
}

export {};
