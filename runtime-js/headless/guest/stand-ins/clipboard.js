// One clipboard for text, behind React Native's own module, the community's and Expo's.

/** @import { StandIn } from '../../types' */

/** @type {StandIn} */
module.exports = ({ emit, emitFromExpo, emitter, inert, later, openStore }) => {
  const store = openStore('Clipboard');
  const read = () => store.get('text') ?? '';

  /** @param {string} text */
  function setString(text) {
    store.put('text', text);
    emit('RNCClipboard_TEXT_CHANGED');
    emitFromExpo('ExpoClipboard', 'onClipboardChanged', { contentTypes: ['plain-text'] });
  }

  const getString = later(read);
  const hasString = later(() => read() !== '');
  const hasImage = later(() => false);
  return {
    modules: {
      Clipboard: { getString, setString },
      RNCClipboard: {
        ...emitter,
        ...inert('setListener', 'removeListener'),
        getString,
        setString,
        hasString,
        hasImage,
      },
      ExpoClipboard: {
        isPasteButtonAvailable: false,
        getStringAsync: getString,
        setStringAsync: later((text) => (setString(text), true)),
        hasStringAsync: hasString,
        hasImageAsync: hasImage,
        getImageAsync: later(() => null),
      },
    },
  };
};
