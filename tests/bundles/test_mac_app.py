"""As much of the macOS app as can be made and checked on another system."""

import plistlib

from bundling.macos import make_app
from bundling.systems import APPLE_MAC

ARM64_PROGRAM = bytes.fromhex("cffaedfe0c000001")


def test_it_holds_a_python_for_the_mac_with_tk_and_the_arcade(tmp_path):
    contents = make_app(APPLE_MAC, tmp_path) / "Contents"
    about = plistlib.loads((contents / "Info.plist").read_bytes())
    assert (
        "../Resources/runtime/bin/python3"
        in (contents / "MacOS" / about["CFBundleExecutable"]).read_text()
    )
    declared = {
        kind["UTTypeIdentifier"]: kind["UTTypeTagSpecification"]["public.filename-extension"]
        for kind in about["UTExportedTypeDeclarations"]
    }
    opened = [declared[kind["LSItemContentTypes"][0]] for kind in about["CFBundleDocumentTypes"]]
    assert opened == [["typein"], ["typein-game"], ["typein-theme"]]
    runtime = contents / "Resources/runtime"
    for pattern in (
        "bin/python3",
        "lib/libtk8.6.dylib",
        "lib/*/lib-dynload/_tkinter*",
        "lib/*/*/PIL/_imaging.*.so",
        "lib/*/*/tkinterdnd2/tkdnd/*/*.dylib",
    ):
        (file,) = runtime.glob(pattern)
        assert file.read_bytes().startswith(ARM64_PROGRAM)
    assert list(runtime.glob("lib/*/site-packages/typein/__pycache__/__main__.*.pyc"))
    assert not [path for path in runtime.rglob("*") if not path.exists()], "a link leads nowhere"
