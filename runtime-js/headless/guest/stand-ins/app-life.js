// The app as the system sees it: in front or behind, sent a link or a key, or wiped.

/** @import { StandIn } from '../../types' */

/** @type {StandIn} */
module.exports = ({ device, defer, emit, emitter, raise, request, on, announce, delivered, frontWindow }) => {
  const isIos = device.platform === 'ios';
  let appState = 'active';
  on('paint', ({ notes }) => {
    if (appState !== 'active') notes.push('The app is in the background. This is what it would show.');
  });

  /** @param {'active' | 'background'} state */
  function moveTo(state) {
    if (state === appState) return;
    appState = state;
    if (!isIos) emit('appStateFocusChange', state === 'active');
    else if (state === 'background') emit('appStateDidChange', { app_state: 'inactive' });
    emit('appStateDidChange', { app_state: state });
    announce('appState', state);
  }

  function goBack() {
    if (isIos) throw new Error('iOS has no back key. Use `navigate back`, or run as Android.');
    const press = { isTaken: appState !== 'active' };
    announce('back', press);
    if (press.isTaken) return;
    const window = frontWindow();
    if (window?.name.endsWith('ModalHostView')) raise(window, 'topRequestClose');
    else emit('hardwareBackPress');
  }

  const constants = { initialAppState: appState };
  return {
    modules: {
      AppState: {
        ...emitter,
        ...constants,
        getConstants: () => constants,
        getCurrentAppState: (/** @type {Function} */ done) => defer(() => done({ app_state: appState })),
      },
      DeviceEventManager: { invokeDefaultBackPressHandler: () => moveTo('background') },
    },
    controls: {
      key({ key }) {
        if (key === 'home') moveTo('background');
        else if (key === 'back') goBack();
        else if (key === 'enter' || key === 'delete') announce('editingKey', key);
        else throw new Error('The keys are back, home, enter and delete.');
        return delivered();
      },
      foreground() {
        moveTo('active');
        return delivered();
      },
      openUrl({ url }) {
        moveTo('active');
        emit('url', { url });
        announce('openUrl', url);
        return delivered();
      },
      clearData: () =>
        Promise.all([request('clearCookies'), ...announce('clearData', null)]).then(() => null),
    },
  };
};
