"""The rules that hold in and out of battle."""
