"""Joining short units into UniDic's long ones."""
