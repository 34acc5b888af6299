// Makes the headless app pass for one on a real device, whose stand-in then plays the system's part.

module.exports = ({ realm, device, emit }) => {
  realm.__rnmcpHeadless.id = '';
  const constants = { ...realm.nativeModuleProxy.DeviceInfo.getConstants(), isEdgeToEdge: false };
  // The system decides on a sheet's size, and Fabric measures from its corner.
  let sheet = null;
  const { measure } = realm.nativeFabricUIManager;
  realm.nativeFabricUIManager.measure = (node, done) =>
    sheet && /ModalHostView/.test(node.view.name) ? done(0, 0, ...sheet, 0, 0) : measure(node, done);
  return {
    modules: { DeviceInfo: { getConstants: () => constants } },
    controls: {
      setEdgeToEdge: ({ isOn }) => void (constants.isEdgeToEdge = isOn),
      setSheetSize: ({ size }) => void (sheet = size),
      setAppState: ({ state }) => emit('appStateDidChange', { app_state: state }),
      setSizes({ window, screen }) {
        const { scale, fontScale } = device;
        const sized = ([width, height]) => ({ width, height, scale, fontScale });
        emit('didUpdateDimensions', { window: sized(window), screen: sized(screen) });
      },
    },
  };
};
