// Alert, on both platforms. A dialog stays open until one of its buttons is pressed.

/** @import { Functions, StandIn } from '../../types' */

const ANDROID = {
  buttonClicked: 'buttonClicked',
  dismissed: 'dismissed',
  buttonPositive: -1,
  buttonNegative: -2,
  buttonNeutral: -3,
};
// The order in which Alert.alert takes them.
const ANDROID_BUTTONS = /** @type {const} */ (['buttonNeutral', 'buttonNegative', 'buttonPositive']);

/** @typedef {{ text: string, style?: 'cancel' | 'destructive', press(input?: string): void }} Button */

/** @type {StandIn} */
module.exports = ({ defer, on }) => {
  /** The last one is on top. @type {{ title: string, message?: string, input?: string, buttons: Button[], dismiss?(): void }[]} */
  const open = [];
  on('paint', (scene) => void (scene.alert = open[open.length - 1]));
  on('back', (press) => {
    if (press.isTaken || open.length === 0) return;
    press.isTaken = true;
    const { dismiss } = open[0];
    if (dismiss && open.pop()) defer(dismiss);
  });

  /** @type {Record<string, Functions>} */
  const modules = {
    AlertManager: {
      alertWithArgs(
        { title, message, buttons, type, defaultValue, cancelButtonKey, destructiveButtonKey },
        done,
      ) {
        const isPrompt = type !== undefined && type !== 'default';
        const standard = isPrompt ? [{ 0: 'OK' }, { 1: 'Cancel' }] : [{ 0: 'OK' }];
        /** @type {[string, string][]} */
        const labels = (buttons?.length ? buttons : standard).flatMap(Object.entries);
        open.push({
          title,
          message,
          input: isPrompt ? (type === 'plain-text' && defaultValue) || '' : undefined,
          buttons: labels.map(([key, text]) => ({
            text,
            style:
              key === cancelButtonKey ? 'cancel' : key === destructiveButtonKey ? 'destructive' : undefined,
            press: (input) => done(Number(key), isPrompt ? (input ?? defaultValue ?? '') : undefined),
          })),
        });
      },
    },
    DialogManagerAndroid: {
      getConstants: () => ANDROID,
      showAlert(config, _failed, done) {
        const buttons = ANDROID_BUTTONS.filter((key) => key in config).map((key) => ({
          text: config[key],
          press: () => done(ANDROID.buttonClicked, ANDROID[key]),
        }));
        const dismiss = config.cancelable ? () => done(ANDROID.dismissed) : undefined;
        // Android replaces the dialog that is showing.
        open.splice(0, open.length, { title: config.title, message: config.message, buttons, dismiss });
      },
    },
  };

  return {
    modules,
    controls: {
      alerts: () =>
        open.map(({ title, message, buttons }) => ({
          title,
          message,
          buttons: buttons.map(({ text }) => text),
        })),
      pressAlertButton({ index, text }) {
        if (open.length === 0) throw new Error('No alert is open.');
        const { buttons } = open[open.length - 1];
        const button = buttons[index];
        if (!button)
          throw new Error(`The alert has no button ${index}: they are 0 to ${buttons.length - 1}.`);
        open.pop();
        defer(() => button.press(text));
        return new Promise((resolve) => defer(() => resolve(null)));
      },
    },
  };
};
