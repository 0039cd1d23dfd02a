"""The pages that change a project, or read its folders. Each needs the token."""
