"""Reading deck lists as designers keep them.

file -> grid of text (text, xlsx, ods) -> layout (layout, headerless) -> entries (body, generated) -> rows
"""
