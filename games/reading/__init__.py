"""Reading deck lists as designers keep them.

file -> grid of text (text, xlsx, ods) -> layout (headed, headerless) -> entries (body, generated) -> rows
"""
