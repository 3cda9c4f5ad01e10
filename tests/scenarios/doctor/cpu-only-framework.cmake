file(WRITE "${SITE}/torch/version.py" "__version__ = '2.6.0+cpu'\ncuda: Optional[str] = None\n")
doctor(1 venv)
expect_only(error gpu-not-covered "for the CPU alone")
