"""Determine whether the current user owns a file on Windows, where `st_uid` is always 0."""

import ctypes
import sys
from functools import cache

_SE_FILE_OBJECT = 1
_OWNER_SECURITY_INFORMATION = 1
# The pseudo handle that `GetCurrentProcessToken` returns.
_CURRENT_PROCESS_TOKEN = -4
_TOKEN_USER = 1
# `TokenOwner` is the owner of new files: the Administrators group in an elevated process, and otherwise the user.
_TOKEN_OWNER = 4
_TOKEN_BUFFER_BYTES = 256

if sys.platform == "win32":

    def is_owned_by_windows_user(path: str) -> bool:
        """Return False if the owner of `path` cannot be read, so that the caller leaves the decision to git."""
        owner_sid = ctypes.c_void_p()
        descriptor = ctypes.c_void_p()
        # The null pointers are for the group and the two access control lists.
        outputs = (ctypes.byref(owner_sid), None, None, None, ctypes.byref(descriptor))
        error_code = _load_advapi().GetNamedSecurityInfoW(path, _SE_FILE_OBJECT, _OWNER_SECURITY_INFORMATION, *outputs)
        if error_code:
            return False
        try:
            if not owner_sid:
                return False
            return _matches_token_sid(owner_sid, _TOKEN_USER) or _matches_token_sid(owner_sid, _TOKEN_OWNER)
        finally:
            ctypes.windll.kernel32.LocalFree(descriptor)

    def _matches_token_sid(sid: ctypes.c_void_p, information_class: int) -> bool:
        """Compare `sid` with the process token's structure of `information_class`, which starts with a SID pointer."""
        advapi = _load_advapi()
        token = ctypes.c_void_p(_CURRENT_PROCESS_TOKEN)
        buffer = ctypes.create_string_buffer(_TOKEN_BUFFER_BYTES)
        byte_count = ctypes.c_ulong()
        if not advapi.GetTokenInformation(token, information_class, buffer, len(buffer), ctypes.byref(byte_count)):
            return False
        return bool(advapi.EqualSid(sid, ctypes.c_void_p.from_buffer(buffer)))

    @cache
    def _load_advapi() -> ctypes.WinDLL:
        return ctypes.WinDLL("advapi32")

else:

    def is_owned_by_windows_user(path: str) -> bool:
        return False
