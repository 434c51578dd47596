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
  const flag = [...chooser.querySelectorAll('code span')].find(({ textContent }) => textContent === '--trial')!;
  const fault = chooser.appendChild(
    Object.assign(document.createElement('p'), { className: 'bad', ariaLive: 'polite' }),
  );
  input.addEventListener('input', () => {
    const value = flag.nextSibling!;
    const isTrial = input.value !== '' && input.validity.valid;
    if (isTrial) value.textContent = value.textContent!.replace(/\d+/, String(input.valueAsNumber));
    // The command would still name the last trial that was typed on the way.
    flag.closest<HTMLElement>('.copyable')!.style.display = isTrial ? '' : 'none';
    fault.textContent = isTrial ? '' : `The run's trials are numbered from 0 to ${input.max}.`;
  });
}

export {};
