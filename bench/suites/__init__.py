"""The benchmark suites: each module has a one-line docstring and a main()."""
