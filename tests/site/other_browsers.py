"""Starts the system's WebKitGTK or Firefox under Selenium, with no traffic of their own."""

import os
import shutil
import subprocess
from contextlib import contextmanager

from selenium import webdriver

_NO_TRAFFIC = {
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "browser.region.network.url": "",
    "browser.safebrowsing.update.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.systemAddon.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
}


@contextmanager
def webkit(home):
    """WebKitGTK has no headless mode, so it gets a screen of its own."""
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1366x900x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            settings = os.environ | {
                "DISPLAY": f":{screen.stdout.readline().strip()}",
                "HOME": str(home),
                "DBUS_SESSION_BUS_ADDRESS": "disabled:",
                "NO_AT_BRIDGE": "1",
                "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
            }
            service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"), env=settings)
            with webdriver.WebKitGTK(service=service) as driver:
                yield driver
        finally:
            screen.terminate()


@contextmanager
def firefox(home):
    options = webdriver.FirefoxOptions()
    options.add_argument("-headless")
    options.binary_location = shutil.which("firefox-esr") or shutil.which("firefox")
    for name, value in _NO_TRAFFIC.items():
        options.set_preference(name, value)
    settings = os.environ | {"HOME": str(home), "MOZ_DISABLE_NONLOCAL_CONNECTIONS": "1"}
    service = webdriver.FirefoxService(shutil.which("geckodriver"), env=settings)
    with webdriver.Firefox(options, service) as driver:
        yield driver
